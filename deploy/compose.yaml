# One node with its stores, daily backups and, under the profile "https", Caddy. Settings come from .env beside this
# file, and win over the defaults here.

x-database: &database
  SHORTLINK_DB_URL: ${SHORTLINK_DB_URL:-jdbc:postgresql://postgres/shortlink}
  SHORTLINK_DB_USER: ${SHORTLINK_DB_USER:-shortlink}
  SHORTLINK_DB_PASSWORD: ${SHORTLINK_DB_PASSWORD:?set it in deploy/.env}

services:
  shortlink:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      <<: *database
      SHORTLINK_BASE_URL: ${SHORTLINK_BASE_URL:?set it in deploy/.env}
      SHORTLINK_REDIS_URL: ${SHORTLINK_REDIS_URL:-redis://:${REDIS_PASSWORD}@redis:6379}
      # Caddy, and the gateway from which the host's connections arrive.
      SHORTLINK_TRUSTED_PROXIES: ${SHORTLINK_TRUSTED_PROXIES:-172.28.53.0/24}
      # The port in .env is the host's.
      SHORTLINK_PORT: 8080
      # After a bad setting the container stays idle and unhealthy. Exiting would restart it for ever.
      WAIT_AFTER_BAD_SETTING: ${WAIT_AFTER_BAD_SETTING:-true}
    ports:
      - "127.0.0.1:${SHORTLINK_PORT:-8080}:8080"
    volumes:
      - state:/var/lib/shortlink
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Time to write the last clicks.
    stop_grace_period: 1m
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_DB: shortlink
      POSTGRES_USER: ${SHORTLINK_DB_USER:-shortlink}
      POSTGRES_PASSWORD: ${SHORTLINK_DB_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's temporary first server does not offer.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, shortlink]
      interval: 2s
      retries: 60
    shm_size: 256m
    restart: unless-stopped

  redis:
    image: redis:7
    user: redis
    environment:
      REDIS_PASSWORD: ${REDIS_PASSWORD:?set it in deploy/.env}
    # The password goes in on standard input, because the host's users can read a command line.
    command:
      - bash
      - -c
      - exec redis-server /etc/shortlink-redis.conf --bind 0.0.0.0 - <<< "requirepass $$REDIS_PASSWORD"
    volumes:
      - ./redis.conf:/etc/shortlink-redis.conf:ro
    restart: unless-stopped

  caddy:
    profiles: [https]
    image: caddy:2
    environment:
      SHORTLINK_NODES: shortlink:8080
      SHORTLINK_ASK: shortlink:8080
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  backup:
    image: postgres:17
    environment:
      <<: *database
      SHORTLINK_BACKUPS_KEPT: ${SHORTLINK_BACKUPS_KEPT:-}
    # Whenever the newest dump is a day old.
    entrypoint:
      - bash
      - -c
      - while sleep 300; do find /var/backups/shortlink -name '*.dump' -mtime 0 | grep -q . || bash /database backup || sleep 6h; done
    init: true
    stop_signal: SIGTERM
    volumes:
      - ./bin/database:/database:ro
      - backups:/var/backups/shortlink
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.53.0/24
          gateway: 172.28.53.1

volumes:
  postgres:
  state:
  certificates:
  backups:
