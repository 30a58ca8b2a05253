# The scaled-out way to run: see docs/running.md. Settings come from .env.
name: understudy

x-understudy: &understudy
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://understudy:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env, in letters and digits}@postgres/understudy
    REDIS_URL: redis://redis:6379
    # Here .env arrives as the environment.
    USE_SHELL_KEY: "on"
    DATA_DIR: /data
    PERSONA_DIR: /data/persona
    WORKER_HEARTBEAT_FILE: /tmp/understudy-heartbeat
    HOST: 0.0.0.0
    PORT: 3000
    CONSOLE_HOST: 0.0.0.0
    CONSOLE_PORT: 3001
    CONSOLE_PASSWORD: ${CONSOLE_PASSWORD:?Set CONSOLE_PASSWORD in .env}
  volumes:
    - persona:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *understudy
    command: serve
    # On this machine only: put a tunnel or a TLS proxy in front of port 3000.
    ports:
      - 127.0.0.1:3000:3000
      - 127.0.0.1:3001:3001
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 15s
      timeout: 10s
      start_period: 20s

  worker:
    <<: *understudy
    command: work
    # A worker has no port, so it touches WORKER_HEARTBEAT_FILE each time that it has reached the store and the queue.
    healthcheck:
      test: [CMD-SHELL, 'test -n "$$(find /tmp/understudy-heartbeat -mmin -1)"']
      interval: 15s
      timeout: 5s
      start_period: 20s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: understudy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, understudy]
      interval: 5s
      timeout: 5s
      retries: 10

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 5s
      retries: 10

volumes:
  persona:
  postgres:
  redis:
