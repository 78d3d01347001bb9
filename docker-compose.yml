# Two gateways, two world nodes, NATS and PostgreSQL: `docker compose up --build`. The claim code is in their output.
# WORLD names the world's folder, from this file's. Only the gateways' ports are published, and only on loopback.
# Before letting others in, set POSTGRES_PASSWORD and NATS_PASSWORD, to letters and digits, as they go into URLs.
# Keep all three in a file .env beside this one. After a change, run `docker compose up` again.

name: mummer

x-environment: &environment
  MUMMER_WORLD: /world
  MUMMER_DATABASE_URL: postgres://mummer:${POSTGRES_PASSWORD:-mummer}@postgres:5432/mummer
  MUMMER_NATS_URL: nats://mummer:${NATS_PASSWORD:-mummer}@nats:4222

# Each node's health check is the Dockerfile's.
x-node: &node
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    # The short form would take WORLD=my-world for the name of a volume.
    - type: bind
      source: ${WORLD:-./world-scripts}
      target: /world
      read_only: true

services:
  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: mummer
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-mummer}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mummer]
      interval: 2s
      retries: 30

  # The image reads POSTGRES_PASSWORD only when it makes the database, so this sets it at every `up`.
  postgres-password:
    image: postgres:15-alpine
    # PostgreSQL's own loopback, on which the image asks for no password.
    network_mode: service:postgres
    command:
      - psql
      - --host=127.0.0.1
      - --username=mummer
      - --command=ALTER ROLE mummer PASSWORD '${POSTGRES_PASSWORD:-mummer}'
    depends_on:
      postgres: { condition: service_healthy }

  nats:
    image: nats:2-alpine
    restart: unless-stopped
    command: [--user=mummer, "--pass=${NATS_PASSWORD:-mummer}", --http_port=8222]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30

  world1:
    <<: *node
    environment: { <<: *environment, MUMMER_NODE_NAME: world1, MUMMER_ROLE: world }
    depends_on:
      postgres-password: { condition: service_completed_successfully }
      nats: { condition: service_healthy }

  world2:
    <<: *node
    environment: { <<: *environment, MUMMER_NODE_NAME: world2, MUMMER_ROLE: world }
    depends_on:
      world1: { condition: service_healthy }

  gateway1:
    <<: *node
    environment: { <<: *environment, MUMMER_NODE_NAME: gateway1, MUMMER_ROLE: gateway }
    ports: ["127.0.0.1:4000:4000", "127.0.0.1:4080:4080"]
    depends_on:
      world1: { condition: service_healthy }

  gateway2:
    <<: *node
    environment: { <<: *environment, MUMMER_NODE_NAME: gateway2, MUMMER_ROLE: gateway }
    ports: ["127.0.0.1:4001:4000", "127.0.0.1:4081:4080"]
    depends_on:
      world1: { condition: service_healthy }

volumes:
  postgres:
