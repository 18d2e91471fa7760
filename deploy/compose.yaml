# One node with its stores, on 127.0.0.1:8080 for nginx on the host. Settings come from .env beside this file.

services:
  shortlink:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SHORTLINK_BASE_URL: ${SHORTLINK_BASE_URL:?set it in deploy/.env}
      SHORTLINK_DB_URL: jdbc:postgresql://postgres/shortlink
      SHORTLINK_DB_USER: shortlink
      SHORTLINK_DB_PASSWORD: ${SHORTLINK_DB_PASSWORD:?set it in deploy/.env}
      SHORTLINK_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
      # The host's connections arrive from the network's gateway.
      SHORTLINK_TRUSTED_PROXIES: 172.28.53.1
      # After a bad setting the container stays idle and unhealthy. Exiting would restart it for ever.
      WAIT_AFTER_BAD_SETTING: "true"
    ports:
      - "127.0.0.1:8080:8080"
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
      POSTGRES_USER: shortlink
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

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.53.0/24
          gateway: 172.28.53.1

volumes:
  postgres:
  state:
