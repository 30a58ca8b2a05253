FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
# `npm ci` also builds dist/, through the "prepare" script.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ffmpeg \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/prompts prompts
COPY --from=build /app/personas personas
COPY --from=build /app/runtimes runtimes
COPY --from=build /app/classifier/training classifier/training
COPY --from=build /app/classifier/weights classifier/weights
ENV NODE_ENV=production DATA_DIR=/data MODEL_DIR=/data/models HOST=0.0.0.0
USER node
EXPOSE 3000 3001
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["start"]
