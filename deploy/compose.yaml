# Passwords and sizes come from a file .env beside this one: see docs/cluster.md.
services:
  redis:
    image: redis:7.4-alpine
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD:?set it in deploy/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      start_period: 2m
    ports:
      - ${REDIS_ADDRESS:-127.0.0.1}:${REDIS_PORT:-6379}:6379
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - redis:/data
    restart: unless-stopped

  worker:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [--jobs, "${WORKER_JOBS:-1}", --memory, "${WORKER_MEMORY:-1G}"]
    environment:
      SOLVITAIRE_BROKER: redis://:${REDIS_PASSWORD}@redis:6379
    depends_on:
      redis:
        condition: service_healthy
    deploy:
      replicas: 2
    init: true
    logging:
      driver: local  # It rotates: a worker logs a line a deal.
    stop_grace_period: 20s
    volumes:
      - games:/games
      - install-id:/home/solvitaire/.local/share/solvitaire
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:${PROMETHEUS_PORT:-9090}:9090
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.3.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in deploy/.env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/solvitaire.json
      # Grafana is to contact nobody either.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    ports:
      - 127.0.0.1:${GRAFANA_PORT:-3000}:3000
    volumes:
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  games:
  grafana:
  install-id:
  prometheus:
  redis:
