package org.motewatch.agent.sensor;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.protocol.time.Dating;

/** Asks every sensor a little before each sample is due, and takes what has come by then. */
public final class PolledSensors implements SampleSource {
  private static final long LONGEST_LEAD = 5 * SECOND;

  /** The sample at the start is taken only if all sensors answer this soon. */
  private static final long FIRST_LEAD = 100 * MILLISECOND;

  private final List<Poller> pollers = new ArrayList<>();
  private final int channels;
  private final long period;
  private final long lead;
  private long sample;
  private boolean asked;
  private long errors;

  public PolledSensors(List<SensorSpec> specs, Function<SensorSpec, Sensor> opener, long period) {
    this.period = period;
    this.lead = Math.min(LONGEST_LEAD, period / 2);
    int first = 0;
    for (SensorSpec spec : specs) {
      pollers.add(new Poller(spec, opener.apply(spec), first));
      first += spec.channels().size();
    }
    this.channels = first;
    pollers.forEach(poller -> poller.thread.start());
  }

  @Override
  public long dueAt(Optional<Dating> dating) {
    if (pollers.isEmpty()) {
      return NEVER;
    } else if (sample == 0) {
      return asked ? Math.min(FIRST_LEAD, lead) : 0;
    }
    return sample * period - (asked ? 0 : lead);
  }

  @Override
  public double @Nullable [] fire() {
    asked = !asked;
    if (asked) {
      pollers.forEach(poller -> poller.ask(sample));
      return null;
    } else if (sample == 0 && pollers.stream().anyMatch(poller -> poller.answer.get() == null)) {
      sample++;
      return null;
    }
    double[] values = new double[channels];
    Arrays.fill(values, Double.NaN);
    for (Poller poller : pollers) {
      errors += poller.collect(sample, values) ? 0 : 1;
    }
    sample++;
    return values;
  }

  @Override
  public long errors() {
    return errors;
  }

  @Override
  public void close() {
    for (Poller poller : pollers) {
      poller.thread.interrupt();
      poller.sensor.close();
    }
  }

  private static final class Poller {
    /** Single reads fail often on a DHT, so only a run of failures is worth a line in the log. */
    private static final int MISSES_WORTH_LOGGING = 5;

    private final Sensor sensor;
    private final int firstChannel;
    private final Trouble trouble;
    private final Thread thread;
    private final BlockingQueue<Long> request = new ArrayBlockingQueue<>(1);
    private final AtomicReference<Map.@Nullable Entry<Long, double[]>> answer =
        new AtomicReference<>();
    private volatile String problem = "";
    private int misses;

    Poller(SensorSpec spec, Sensor sensor, int firstChannel) {
      this.sensor = sensor;
      this.firstChannel = firstChannel;
      this.trouble = new Trouble(spec.toString());
      this.thread = Daemons.thread(spec.toString(), this::keepReading);
    }

    void ask(long sample) {
      request.clear();
      request.add(sample);
    }

    /** An answer may be one sample late, which suits a sensor that is slower than the lead. */
    boolean collect(long sample, double[] values) {
      Map.Entry<Long, double[]> latest = answer.getAndSet(null);
      if (latest == null || latest.getKey() < sample - 1) {
        if (++misses >= MISSES_WORTH_LOGGING) {
          trouble.report(problem.isEmpty() ? "it does not answer in time" : problem);
        }
        return false;
      }
      misses = 0;
      trouble.clear();
      System.arraycopy(latest.getValue(), 0, values, firstChannel, latest.getValue().length);
      return true;
    }

    private void keepReading() throws InterruptedException {
      while (true) {
        long sample = request.take();
        try {
          answer.set(Map.entry(sample, sensor.read()));
          problem = "";
        } catch (IOException | IllegalArgumentException e) {
          problem = String.valueOf(e.getMessage());
        }
      }
    }
  }
}
