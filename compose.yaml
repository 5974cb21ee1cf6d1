# The app, Redis and two workers. Put the settings of docs/hosting.md into a file named .env.
x-studio: &studio
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    TDD_REDIS: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    - redis

services:
  app:
    <<: *studio
    ports:
      - 127.0.0.1:8501:8501  # for a TLS proxy on this machine

  worker:
    <<: *studio
    command: worker
    deploy:
      replicas: 2

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  data:
