# Alert rules for ShortLink. docs/running/outages.md says what to do about each.
groups:
  - name: shortlink
    rules:
      - alert: ShortLinkNodeDown
        expr: up{job="shortlink"} == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer /metrics."

      - alert: ShortLinkPostgresDown
        expr: shortlink_postgresql_up == 0
        for: 30s
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot reach PostgreSQL. Uncached links and writes get 503."

      - alert: ShortLinkRedisDown
        expr: shortlink_redis_up == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis. Every link is read from PostgreSQL."

      # On a quiet service most visits are a link's first in five minutes, so a low rate means nothing.
      - alert: ShortLinkHitRateLow
        expr: |
          (
            sum(rate(shortlink_cache_hits_total[10m]))
            / (sum(rate(shortlink_cache_hits_total[10m]))
               + sum(rate(shortlink_cache_misses_total[10m]))
               + sum(rate(shortlink_cache_fallbacks_total[10m])))
          ) < 0.9
          and
          (
            sum(rate(shortlink_cache_hits_total[10m]))
            + sum(rate(shortlink_cache_misses_total[10m]))
            + sum(rate(shortlink_cache_fallbacks_total[10m]))
          ) > 10
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Under 90% of visits are answered from the cache."

      - alert: ShortLinkRedisEvicting
        expr: max(rate(shortlink_redis_evicted_keys_total[10m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Redis is full and drops keys. Raise its maxmemory."

      # A working node holds two seconds of clicks; this is more than a minute's.
      - alert: ShortLinkClickBacklog
        expr: shortlink_unwritten_clicks > 60 * rate(shortlink_redirect_duration_seconds_count[5m]) + 10
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} holds clicks that it cannot write. Do not kill it."

      # A store that is down has its own rule above.
      - alert: ShortLinkDegraded
        expr: shortlink_degraded{cause!~"postgresql|redis"} == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} reports {{ $labels.cause }}. Its status and its log have the cause."

      - alert: ShortLinkRefusing
        expr: rate(shortlink_refused_total[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} keeps turning away requests of the workload {{ $labels.workload }}."

      # Every node reports the same count.
      - alert: ShortLinkWebhookPaused
        expr: max(shortlink_paused_webhooks) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A webhook is paused. Its events are dropped after a week, so resume or delete it."

      # Some links stay broken for long, so only a rise is worth a message.
      - alert: ShortLinkLinkBroke
        expr: max(shortlink_broken_links) > max(max_over_time(shortlink_broken_links[1h] offset 15m))
        labels:
          severity: warning
        annotations:
          summary: "More watched links have a broken target than before. The dashboard lists them."

      - alert: ShortLinkBackupOverdue
        expr: time() - max(shortlink_last_backup_timestamp_seconds) > 30 * 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "No backup has passed its check in 30 hours. Read the log of shortlink-backup."
