# There are no container images yet. `npm start` runs the whole stack, and needs no Docker.
name: musterlog
services: {}
