package shortlink.ops;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import shortlink.cache.CacheCounts;
import shortlink.event.Webhooks;
import shortlink.platform.alarm.Alarm;
import shortlink.redirect.Latencies;
import shortlink.watch.TargetChecks;

/**
 * The node's {@link Status} and its JVM, for Prometheus. All is read when it is scraped, so a visit
 * does nothing for it. MicroProfile Metrics is not used, since a server may show those to anyone.
 */
@Singleton
class Metrics {
  private static final String PREFIX = "shortlink_";

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final PrometheusTextFormatWriter format = PrometheusTextFormatWriter.create();

  @Inject
  Metrics(Status status, Webhooks webhooks, TargetChecks checks, LastBackup backup) {
    registry.register((MultiCollector) () -> collect(status.snapshot()));
    registry.register((MultiCollector) () -> outbound(webhooks, checks));
    registry.register(
        (Collector)
            () ->
                gauge(
                    "last_backup_timestamp_seconds",
                    "When the latest good backup was taken; 0 for never.",
                    backup.takenAt().orElse(Instant.EPOCH).getEpochSecond()));
    JvmMemoryMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
    JvmThreadsMetrics.builder().register(registry);
    ProcessMetrics.builder().register(registry);
  }

  void writeTo(HttpServletResponse response) throws IOException {
    response.setContentType(format.getContentType());
    format.write(response.getOutputStream(), registry.scrape());
  }

  private static MetricSnapshots collect(Status.Snapshot status) {
    return new MetricSnapshots(
        Stream.of(
                node(status),
                cache(status.cache()),
                status.redis().map(Metrics::redis).orElse(List.of()))
            .flatMap(List::stream)
            .toList());
  }

  private static MetricSnapshots outbound(Webhooks webhooks, TargetChecks checks) {
    return new MetricSnapshots(
        counters("webhook_deliveries", "Tries to deliver an event.", "result", webhooks.tries()),
        gauge(
            "paused_webhooks",
            "Webhooks that wait to be resumed, on all nodes.",
            webhooks.paused()),
        counters("target_checks", "Checks of a link's targets.", "state", checks.checks()),
        gauge("broken_links", "Links with a broken target, on all nodes.", checks.broken()));
  }

  private static List<MetricSnapshot> node(Status.Snapshot status) {
    return List.of(
        flag(
            "postgresql_up",
            "Whether this node reaches PostgreSQL.",
            status.isUp(Status.POSTGRESQL)),
        flag("redis_up", "Whether this node reaches Redis.", status.isUp(Status.REDIS)),
        degraded(status.degraded()),
        counters(
            "refused",
            "Requests turned away because their bulkhead was full.",
            "workload",
            status.refused()),
        histogram(status.latencies()),
        gauge("feed_position", "The latest change that this node has read.", status.feedPosition()),
        gauge(
            "unwritten_clicks",
            "Clicks counted here and not yet in PostgreSQL.",
            status.unwrittenClicks()));
  }

  private static List<MetricSnapshot> cache(CacheCounts.Snapshot cache) {
    return List.of(
        counters(
            "cache_hits",
            "Visits to links answered without reading PostgreSQL.",
            "level",
            Map.of("near", cache.nearHits(), "redis", cache.redisHits())),
        counter("cache_misses", "Visits to links that Redis did not have.", cache.misses()),
        counter("cache_fallbacks", "Visits to links read around Redis.", cache.fallbacks()),
        counter("cache_unknown", "Lookups that found no link.", cache.unknown()),
        counter("database_reads", "Reads of a link from PostgreSQL.", cache.databaseReads()));
  }

  private static List<MetricSnapshot> redis(RedisMemory.Reading redis) {
    return List.of(
        gauge("redis_used_memory_bytes", "Redis's used_memory.", redis.usedMemory()),
        gauge("redis_max_memory_bytes", "Redis's maxmemory; 0 for no limit.", redis.maxMemory()),
        counter(
            "redis_evicted_keys",
            "Keys that Redis dropped for want of memory.",
            redis.evictedKeys()),
        flag("redis_noeviction", "Whether Redis refuses writes when full.", redis.neverEvicts()));
  }

  private static MetricSnapshot degraded(List<String> causes) {
    var metric =
        GaugeSnapshot.builder()
            .name(PREFIX + "degraded")
            .help("Whether this is wrong with the node now.");
    for (Alarm.Kind kind : Alarm.Kind.values()) {
      metric.dataPoint(
          GaugeDataPointSnapshot.builder()
              .labels(Labels.of("cause", kind.toString()))
              .value(causes.contains(kind.toString()) ? 1 : 0)
              .build());
    }
    return metric.build();
  }

  private static MetricSnapshot histogram(Latencies.Snapshot latencies) {
    var buckets = ClassicHistogramBuckets.builder();
    long below = 0;
    for (Latencies.Bucket bucket : latencies.buckets()) {
      buckets.bucket(bucket.seconds(), bucket.visits() - below);
      below = bucket.visits();
    }
    return HistogramSnapshot.builder()
        .name(PREFIX + "redirect_duration_seconds")
        .help("Time taken over a visit.")
        .dataPoint(
            HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(buckets.build())
                .sum(latencies.totalSeconds())
                .build())
        .build();
  }

  private static MetricSnapshot flag(String name, String help, boolean value) {
    return gauge(name, help, value ? 1 : 0);
  }

  private static MetricSnapshot gauge(String name, String help, long value) {
    return GaugeSnapshot.builder()
        .name(PREFIX + name)
        .help(help)
        .dataPoint(GaugeDataPointSnapshot.builder().value((double) value).build())
        .build();
  }

  /** The library adds {@code _total} to a counter's name. */
  private static MetricSnapshot counter(String name, String help, long value) {
    return CounterSnapshot.builder()
        .name(PREFIX + name)
        .help(help)
        .dataPoint(count(Labels.EMPTY, value))
        .build();
  }

  private static MetricSnapshot counters(
      String name, String help, String label, Map<?, Long> values) {
    var metric = CounterSnapshot.builder().name(PREFIX + name).help(help);
    values.forEach(
        (key, value) -> metric.dataPoint(count(Labels.of(label, key.toString()), value)));
    return metric.build();
  }

  private static CounterDataPointSnapshot count(Labels labels, long value) {
    return CounterDataPointSnapshot.builder().labels(labels).value((double) value).build();
  }
}
