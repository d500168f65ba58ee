FROM node:22-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
# Prisma's client names its command line as an optional peer, so --omit=dev would keep those 250 MB.
RUN npm run build \
  && npm pkg delete devDependencies scripts \
  && npm prune --omit=peer --ignore-scripts \
  && npm rebuild better-sqlite3

FROM node:22-bookworm-slim
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATABASE_URL=file:/data/parlor.db
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/openapi openapi
COPY --from=build /app/prisma prisma
RUN ln -s /app/dist/cli/main.js /usr/local/bin/parlor && install -d -o node -g node /data
USER node
VOLUME /data
# So that a relative path, as in `parlor backup FILE`, lies where this user may write and the file is kept.
WORKDIR /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
CMD ["parlor", "serve"]
