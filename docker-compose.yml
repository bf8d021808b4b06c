# A hosted Musterhall. `deploy/configure DOMAIN` writes the .env that it needs; see docs/hosting.md.

x-musterhall: &musterhall
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://musterhall@postgres/musterhall
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    MUSTERHALL_SECRET_KEY: ${MUSTERHALL_SECRET_KEY:?Put a long random MUSTERHALL_SECRET_KEY in .env}
    MUSTERHALL_PUBLIC_URL: ${MUSTERHALL_PUBLIC_URL:?Put the site's address in .env as MUSTERHALL_PUBLIC_URL}
    MUSTERHALL_OPEN_ACCOUNTS: ${MUSTERHALL_OPEN_ACCOUNTS:-false}
    MUSTERHALL_PROXIES: ${MUSTERHALL_PROXIES:-1}
    MUSTERHALL_LANGUAGE: ${MUSTERHALL_LANGUAGE:-en-gb}
    MUSTERHALL_FROM_EMAIL: ${MUSTERHALL_FROM_EMAIL:-}
    EMAIL_URL: ${EMAIL_URL:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 30s

# An open page holds a connection: one file in `web`, and two in Caddy. Docker's own limit can be 1,024.
x-many-files: &many-files
  nofile: {soft: 65536, hard: 65536}

services:
  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    logging: {driver: local} # which rotates: Caddy writes a line as each page closes its stream
    ulimits: *many-files
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    environment:
      MUSTERHALL_PUBLIC_URL: ${MUSTERHALL_PUBLIC_URL:?Put the site's address in .env as MUSTERHALL_PUBLIC_URL}
      MUSTERHALL_UPSTREAM: web:8000

  migrate:
    <<: *musterhall
    command: [musterhall, migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *musterhall
    command: [musterhall, serve, --processes, "2"]
    ports: ["127.0.0.1:8000:8000"]
    ulimits: *many-files
    healthcheck:
      <<: *health
      test: [CMD, musterhall, health, web]

  worker:
    <<: *musterhall
    command: [musterhall, worker, --concurrency, "2"]
    healthcheck:
      <<: *health
      test: [CMD, musterhall, health, worker]

  sweeper:
    <<: *musterhall
    command: [musterhall, sweeper]
    healthcheck:
      <<: *health
      test: [CMD, musterhall, health, sweeper]

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: musterhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP: while the image first makes its database, a server listens on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, musterhall]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that PostgreSQL does not: the sweeper sends lost jobs again.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
