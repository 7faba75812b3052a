"""The parts of the load benchmark, `bench.racers`."""
