groups:
  - name: solvitaire
    rules:
      - alert: SolvitaireNoWorkers
        expr: absent(solvitaire_broker_up == 1)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No worker is running, or none can reach the broker.

      # A long search finishes no deal, but it does try moves.
      - alert: SolvitaireQueueStalled
        expr: >-
          max(solvitaire_unfinished_deals) > 0
          and sum(rate(solvitaire_deals_total[5m])) == 0
          and sum(rate(solvitaire_nodes_total[5m])) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $value }} deals are unfinished, and no worker is searching."

      - alert: SolvitaireBrokerFull
        expr: max(solvitaire_broker_full) == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Redis is nearly full, so runs wait. Drain or delete one, or raise maxmemory.

      - alert: SolvitaireErrors
        expr: >-
          sum(increase(solvitaire_deals_total{result="error"}[10m]))
          + sum(increase(solvitaire_refusals_total[10m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Deals are ending in errors, or messages are being refused. The workers' logs say why.

      - alert: SolvitaireCannotSave
        expr: increase(solvitaire_store_errors_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot write its games folder. Results still reach the broker."
