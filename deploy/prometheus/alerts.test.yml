# promtool test rules alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 30s
tests:
  - name: a healthy node raises nothing, however busy
    interval: 1m
    input_series:
      - {series: 'up{job="shortlink",instance="a"}', values: 1x40}
      - {series: 'shortlink_postgresql_up{instance="a"}', values: 1x40}
      - {series: 'shortlink_redis_up{instance="a"}', values: 1x40}
      - {series: 'shortlink_cache_hits_total{instance="a",level="near"}', values: 0+950000x40}
      - {series: 'shortlink_cache_misses_total{instance="a"}', values: 0+50000x40}
      - {series: 'shortlink_cache_fallbacks_total{instance="a"}', values: 0x40}
      - {series: 'shortlink_redis_evicted_keys_total{instance="a"}', values: 7x40}
      - {series: 'shortlink_redirect_duration_seconds_count{instance="a"}', values: 0+1000000x40}
      - {series: 'shortlink_unwritten_clicks{instance="a"}', values: 35000x40}
      - {series: 'shortlink_degraded{instance="a",cause="postgresql-slow"}', values: 0 1 0x38}
      - {series: 'shortlink_refused_total{instance="a",workload="api"}', values: 0 50x39}
      - {series: 'shortlink_paused_webhooks{instance="a"}', values: 0x40}
      - {series: 'shortlink_broken_links{instance="a"}', values: 3x40}
      - {series: 'shortlink_last_backup_timestamp_seconds{instance="a"}', values: -90000x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 35m, exp_samples: []}

  - name: a low hit rate on a quiet service raises nothing
    interval: 1m
    input_series:
      - {series: 'shortlink_cache_hits_total{instance="a",level="near"}', values: 0+10x40}
      - {series: 'shortlink_cache_misses_total{instance="a"}', values: 0+100x40}
      - {series: 'shortlink_cache_fallbacks_total{instance="a"}', values: 0x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 35m, exp_samples: []}

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="shortlink",instance="b"}', values: 0x40}
      - {series: 'shortlink_postgresql_up{instance="a"}', values: 0x40}
      - {series: 'shortlink_redis_up{instance="a"}', values: 0x40}
      - {series: 'shortlink_cache_hits_total{instance="a",level="near"}', values: 0+8000x40}
      - {series: 'shortlink_cache_misses_total{instance="a"}', values: 0+1000x40}
      - {series: 'shortlink_cache_fallbacks_total{instance="a"}', values: 0+1000x40}
      - {series: 'shortlink_redis_evicted_keys_total{instance="a"}', values: 0+50x40}
      - {series: 'shortlink_redirect_duration_seconds_count{instance="a"}', values: 0+10000x40}
      - {series: 'shortlink_unwritten_clicks{instance="a"}', values: 0+10000x40}
      - {series: 'shortlink_degraded{instance="a",cause="postgresql"}', values: 1x40}
      - {series: 'shortlink_degraded{instance="a",cause="postgresql-read-only"}', values: 1x40}
      - {series: 'shortlink_degraded{instance="a",cause="jobs"}', values: 1x40}
      - {series: 'shortlink_refused_total{instance="a",workload="api"}', values: 0+100x40}
      - {series: 'shortlink_paused_webhooks{instance="a"}', values: 1x40}
      - {series: 'shortlink_broken_links{instance="a"}', values: 3x30 4x10}
      - {series: 'shortlink_last_backup_timestamp_seconds{instance="a"}', values: -108000x40}
    promql_expr_test:
      - expr: count by (alertname, severity) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - {labels: '{alertname="ShortLinkNodeDown",severity="critical"}', value: 1}
          - {labels: '{alertname="ShortLinkPostgresDown",severity="critical"}', value: 1}
          - {labels: '{alertname="ShortLinkRedisDown",severity="critical"}', value: 1}
          - {labels: '{alertname="ShortLinkHitRateLow",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkRedisEvicting",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkClickBacklog",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkDegraded",severity="critical"}', value: 2}
          - {labels: '{alertname="ShortLinkRefusing",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkWebhookPaused",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkLinkBroke",severity="warning"}', value: 1}
          - {labels: '{alertname="ShortLinkBackupOverdue",severity="warning"}', value: 1}
