# One image for all five services and the CLI. See docs/deployment.md.
ARG BASE=node:24-trixie-slim

FROM ${BASE} AS build
WORKDIR /opt/musterlog
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --loglevel=error
COPY . .
RUN CI=true node tools/build.js && npm prune --omit=dev --ignore-scripts --loglevel=error

FROM ${BASE}
# Agents' commands see the programs of this image. Add your projects' toolchains in an image of your own.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    bubblewrap ca-certificates curl fonts-dejavu-core git ripgrep socat tini \
  && rm -rf /var/lib/apt/lists/* \
  && groupadd --gid 10001 musterlog \
  && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home musterlog \
  && install --directory --owner 10001 --group 10001 /data \
  && ln -s /opt/musterlog/bin/musterlog.js /usr/local/bin/musterlog

WORKDIR /opt/musterlog
COPY --from=build /opt/musterlog/node_modules node_modules
COPY --from=build /opt/musterlog/dist dist
COPY package.json package.json
COPY bin bin
COPY libs/programs/src libs/programs/src
COPY examples examples
COPY evals evals

ENV HOME=/data
ENV MUSTERLOG_HOME=/data
ENV MUSTERLOG_HOST=0.0.0.0
ENV MUSTERLOG_PORT=7420
ENV MUSTERLOG_OPERATIONS_PORT=9464
USER 10001:10001
EXPOSE 7420 9464

# It passes signals on, and reaps what commands leave behind.
ENTRYPOINT ["tini", "--"]
CMD ["musterlog", "--help"]
