# POSTGRES_PASSWORD has no default. Put one into .env first:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${MINEARENA_PORT:-8000}:8000"
    environment:
      MINEARENA_DATABASE_URL: postgresql://minearena@postgres/minearena
      MINEARENA_REDIS_URL: redis://redis
      MINEARENA_PUBLIC_URL: ${MINEARENA_PUBLIC_URL:-}
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: minearena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "minearena"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

volumes:
  postgres:
