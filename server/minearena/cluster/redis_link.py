"""The connection to Redis, which holds nothing that a node could not write again."""

from urllib.parse import urlsplit

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis

from minearena.errors import RefusalError

REDIS_ERRORS = (RedisError, OSError)
TIMEOUT_S = 2


async def connect_redis(url: str) -> Redis:
    try:
        # The default pool raises when it runs out of connections; this one waits.
        pool = BlockingConnectionPool.from_url(
            url.strip(),
            max_connections=16,
            timeout=TIMEOUT_S,
            socket_timeout=TIMEOUT_S,
            socket_connect_timeout=TIMEOUT_S,
        )
    except ValueError:
        message = "The Redis URL must look like redis://host:6379/0."
        raise RefusalError("bad_flag", message) from None
    redis = Redis.from_pool(pool)
    try:
        await redis.ping()
    except (*REDIS_ERRORS, TypeError) as error:
        # TypeError: the URL's query holds an option that the library does not know.
        await redis.aclose()
        parts = urlsplit(url.strip())
        place = parts.netloc.rpartition("@")[2] or parts.path
        raise RefusalError("unavailable", f"Cannot use Redis at {place}: {error}") from None
    return redis
