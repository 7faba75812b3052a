"""What the operator chose."""

from dataclasses import dataclass

from sqlalchemy import URL


@dataclass(frozen=True)
class Config:
    database_url: URL
    host: str = "127.0.0.1"
    port: int = 8000
    redis_url: str | None = None
    address_limits: bool = True
    # Scheme, host and port alone, with no slash at the end.
    public_url: str | None = None
    # Addresses and networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
    trusted_proxies: tuple[str, ...] = ()
    # Which of several processes on this port this is.
    worker: int | None = None
