# PostgreSQL, two nodes and a proxy. See docs/reference/postgresql.md.
#
#   cd deploy
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env    # once
#   docker compose up --build --detach
name: parlor

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://parlor@database/parlor
    # Apart from the URL, so that it needs no percent-encoding.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put it in deploy/.env}
    TRUST_PROXY: '1'
    SIGNUP_KEY: ${SIGNUP_KEY:-}
    OPERATOR_KEY: ${OPERATOR_KEY:-}
    SIGNUP_LIMIT: ${SIGNUP_LIMIT:-}
    RATE_LIMIT: ${RATE_LIMIT:-}
    STREAM_LIMIT: ${STREAM_LIMIT:-}
    STORAGE_LIMIT: ${STORAGE_LIMIT:-}
    CORS_ORIGINS: ${CORS_ORIGINS:-}
    LOG_LEVEL: ${LOG_LEVEL:-}
    # A module in deploy/games is named as /app/games/NAME.mjs.
    GAMES: ${GAMES:-}
  volumes:
    - ./games:/app/games:ro
  logging: &rotated
    driver: local
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server that listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=parlor]
      interval: 2s
      retries: 30

  node1: *node
  node2: *node

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports:
      - ${PUBLISH:-127.0.0.1:3000}:8080
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    ulimits:
      nofile: 65536
    logging: *rotated
    depends_on:
      # nginx looks the nodes up when it starts, so it must start again when they are replaced.
      node1: &healthy
        condition: service_healthy
        restart: true
      node2: *healthy

volumes:
  database:
