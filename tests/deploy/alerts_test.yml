rule_files: [../../deploy/alerts.yml]

tests:
  - name: a long search is no stall
    interval: 1m
    input_series:
      - {series: solvitaire_broker_up, values: 1x20}
      - {series: solvitaire_unfinished_deals, values: 7x20}
      - {series: 'solvitaire_deals_total{result="error"}', values: 3x20}
      - {series: solvitaire_nodes_total, values: 0+1000x20}
      - {series: solvitaire_refusals_total, values: 0x20}
      - {series: solvitaire_store_errors_total, values: 0x20}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 15m, exp_samples: []}

  - name: nothing moves, and then the broker goes
    interval: 1m
    input_series:
      - {series: solvitaire_broker_up, values: 1x15 0x5}
      - {series: solvitaire_unfinished_deals, values: 7x15}
      - {series: solvitaire_deals_total, values: 3x20}
      - {series: solvitaire_nodes_total, values: 9x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 14m
        exp_samples: [{labels: '{alertname="SolvitaireQueueStalled"}', value: 1}]
      - expr: count(ALERTS{alertstate="firing", alertname="SolvitaireNoWorkers"})
        eval_time: 19m
        exp_samples: [{labels: '{}', value: 1}]

  - name: errors
    interval: 1m
    input_series:
      - {series: solvitaire_broker_up, values: 1x10}
      - {series: 'solvitaire_deals_total{result="error"}', values: 0x5 1x5}
      - {series: solvitaire_refusals_total, values: 0x10}
      - {series: solvitaire_store_errors_total, values: 0x5 1x5}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 8m
        exp_samples:
          - {labels: '{alertname="SolvitaireErrors"}', value: 1}
          - {labels: '{alertname="SolvitaireCannotSave"}', value: 1}

  - name: the broker fills
    interval: 1m
    input_series:
      - {series: solvitaire_broker_up, values: 1x10}
      - {series: solvitaire_broker_full, values: 0x5 1x5}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 4m, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{alertname="SolvitaireBrokerFull"}', value: 1}]
