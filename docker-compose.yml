# The whole stack on one machine. It reads its settings from .env: see docs/deployment.md.
name: musterlog

x-settings: &settings
  NATS_URL: nats://nats:4222
  MONGODB_URI: mongodb://mongodb:27017/musterlog?directConnection=true
  TEMPORAL_ADDRESS: temporal:7233
  # These hold inside the containers, whatever .env says.
  MUSTERLOG_HOME: /data
  MUSTERLOG_HOST: 0.0.0.0
  MUSTERLOG_PORT: '7420'
  MUSTERLOG_OPERATIONS_PORT: '9464'

x-service: &service
  build: .
  env_file: [{ path: .env, required: false }]
  environment:
    <<: *settings
    MUSTERLOG_TOKEN: '' # The gateway's alone.
  networks: [default, servers]
  # A volume with no name, so that each copy has a working folder of its own.
  volumes: [/data]
  tmpfs: [/tmp]
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  restart: unless-stopped
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, curl, --fail, --silent, http://127.0.0.1:9464/readyz]
    interval: 10s
    timeout: 5s
    start_period: 2m
  depends_on:
    nats: { condition: service_healthy }
    mongodb: { condition: service_healthy }
    temporal: { condition: service_healthy }

x-runner: &runner
  <<: *service
  # What the sandbox for agents' commands needs. It needs no capability and no root.
  security_opt: [no-new-privileges:true, seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
  # Time to finish a model call or a command, and then hand the turn over.
  stop_grace_period: 10m

x-server: &server
  networks: [servers]
  restart: unless-stopped

services:
  gateway:
    <<: *service
    command: [node, dist/apps/gateway/src/main.js]
    environment: *settings
    ports: ['127.0.0.1:${MUSTERLOG_PORT:-7420}:7420']
  leader:
    <<: *runner
    command: [node, dist/apps/leader/src/main.js]
  worker:
    <<: *runner
    command: [node, dist/apps/worker/src/main.js]
  verifier:
    <<: *runner
    command: [node, dist/apps/verifier/src/main.js]
  memory:
    <<: *service
    command: [node, dist/apps/memory/src/main.js]

  nats:
    <<: *server
    image: nats:2.10.29-alpine
    command: [nats-server, --config, /etc/nats/musterlog.conf]
    configs: [{ source: nats, target: /etc/nats/musterlog.conf }]
    volumes: [nats:/data]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, http://127.0.0.1:8222/healthz]
      interval: 5s
      start_period: 1m
  mongodb:
    <<: *server
    image: mongo:8.0
    command: [mongod, --replSet=musterlog, --bind_ip=0.0.0.0, --wiredTigerCacheSizeGB=0.5, --quiet]
    volumes: [mongodb:/data/db]
    healthcheck:
      # Transactions need a replica set, which the first check makes.
      test:
        - CMD
        - mongosh
        - --quiet
        - --eval
        - >-
          try { rs.initiate({ _id: 'musterlog', members: [{ _id: 0, host: 'localhost:27017' }] }) } catch {};
          quit(db.hello().isWritablePrimary ? 0 : 1)
      interval: 15s
      timeout: 10s
      start_period: 1m
  temporal:
    <<: *server
    image: temporalio/temporal:1.8.3
    entrypoint: [temporal]
    command:
      - server
      - start-dev
      - --headless
      - --ip=0.0.0.0
      - --db-filename=/home/temporal/temporal.db
      - --sqlite-pragma=journal_mode=wal
      - --sqlite-pragma=synchronous=normal
      - --dynamic-config-value=history.transferProcessorMaxPollRPS=1000
      - --dynamic-config-value=frontend.enableServerVersionCheck=false
    environment:
      TEMPORAL_VERSION_CHECK_DISABLED: '1'
    volumes: [temporal:/home/temporal]
    healthcheck:
      test: [CMD, temporal, operator, cluster, health, --address=127.0.0.1:7233]
      interval: 10s
      start_period: 1m

configs:
  nats:
    content: |
      listen: 0.0.0.0:4222
      http: 0.0.0.0:8222
      # An acknowledged event must survive a power cut.
      jetstream { store_dir: /data, sync_interval: always, max_file_store: 1024T }

networks:
  # The servers ask for no password, so only the services can reach them.
  servers: { internal: true }

volumes:
  nats:
  mongodb:
  temporal:
