package org.motewatch.site.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.profiles.InputException;
import org.motewatch.site.text.Conventions;

class ShapesTest {
  private static final List<String> CLEAN =
      List.of(
          "2026-01-01T00:00:00Z barn [20.5, 40.0]",
          "2026-01-01T00:00:00Z shed [21.0, 42.0]",
          "2026-01-01T00:01:00Z barn [-1.25, 41.0]");

  private Reading reading;

  @BeforeEach
  void begin(@TempDir Path folder) {
    reading = new Reading(folder);
  }

  /** In these texts T0 and T1 stand for the two times. */
  static Stream<String> shapes() {
    return Stream.of(
        "Date,2026-01-02\nStation,12\n\nTimestamp,Device_ID,Temp (°C),RH [%]\nT0,barn,20.5,40\nT0,shed,21,42\nT1,barn,-1.25,41\n",
        "sep=;\nZeitstempel;Ort;Temperatur;Luftfeuchte\n;;°C;%\nT0;barn;20,5;40\nT0;shed;21;42\nT1;barn;−1,25;41\n",
        ",when,room,temp_c,humidity_pct\n0,T0,barn,20.5,40\n1,T0,shed,21,42\n2,T1,barn,-1.25,41\n",
        "id,time,node,temperature,humidity\n1,T0,barn,20.5 °C,40%\n2,T0,shed,21 °C,42%\n3,T1,barn,-1.25 °C,41%\n",
        "\"time\", \"node\", \"temp\", \"rh\"\nT0, \"barn\", 20.5, 40\nT0, \"shed\", 21, 42\nT1, \"barn\", -1.25, 41\n",
        "time,node,temp,rh,unit\nT0,barn,20.5,40,C\nT0,shed,69.8,42,F\nT1,barn,-1.25,41,C\n",
        "time,node,temp,rh,event\nT0,barn,20.5,40\nT0,shed,21,42,Logged\nT1,barn,-1.25,41\n",
        "# time node temp rh\nT0 barn 20.5 40\nT0 shed 21 42\nT1 barn -1.25 41\n",
        "time                 node   temp   rh\n2026-01-01 00:00:00  barn   20,5   40\n2026-01-01 00:00:00  shed     21   42\n2026-01-01 00:01:00  barn  -1,25   41\n",
        "time,node,temp,rh\nT0,barn,20.5,40\nrh,temp,node,time\n42,21,shed,T0\n41,-1.25,barn,T1\n",
        "time,node,channel,value\nT0,barn,temp,20.5\nT0,barn,rh,40\nT0,barn,door,open\nT0,shed,Temp,21\nT0,shed,RH,42\nT1,barn,temp,-1.25\nT1,barn,rh,41\n",
        "time,device,sensor,reading,unit\nT0,barn,temp,20.5,C\nT0,barn,rh,40,%\nT0,shed,temp,69.8,°F\nT0,shed,rh,42,%\nT1,barn,temp,-1.25,C\nT1,barn,rh,41,%\n",
        "time,topic,value\nT0,barn/temperature,20.5\nT0,barn/humidity,40\nT0,shed/temperature,21\nT0,shed/humidity,42\nT1,barn/temperature,-1.25\nT1,barn/humidity,41\n",
        "time,barn_temp,barn_rh,shed_temp,shed_rh\nT0,20.5,40,21,42\nT1,-1.25,41,,\n",
        ",barn,,shed,\ntime,temp,rh,temp,rh\nT0,20.5,40,21,42\nT1,-1.25,41,,\n",
        "{\"ts\":\"T0\",\"node\":\"barn\",\"temp\":20.5,\"rh\":40}\n\n{\"node\":\"shed\",\"rh\":\"42\",\"ts\":1767225600000,\"temp\":21,\"tags\":[1]}\n{\"ts\":\"T1\",\"node\":\"barn\",\"temp\":-1.25,\"rh\":41,\"note\":null}",
        "[\n{\"time\":\"T0\",\"node\":\"barn\",\"data\":{\"temp\":20.5,\"rh\":40}},\n{\"time\":\"T0\",\"node\":\"shed\",\"data\":{\"temp\":21,\"rh\":42}},{\"time\":\"T1\",\"node\":\"barn\",\"data\":{\"temp\":-1.25,\"rh\":41}}]",
        """
        #group,false,false,true,true,false,false,true,true,true
        #datatype,string,long,dateTime:RFC3339,dateTime:RFC3339,dateTime:RFC3339,double,string,string,string
        #default,_result,,,,,,,,barn
        ,result,table,_start,_stop,_time,_value,_field,_measurement,place
        ,,0,T0,T1,T0,20.5,temperature,air,
        ,,0,T0,T1,T1,-1.25,temperature,air,barn
        ,,1,T0,T1,T0,21,temperature,air,shed

        #group,false,false,true,false,false,true,true
        #datatype,string,long,string,dateTime:RFC3339,long,string,string
        #default,_result,,,,,,
        ,result,table,place,_time,_value,_field,_measurement
        ,,2,barn,T0,40,humidity,air
        ,,2,barn,T1,41,humidity,air
        ,,3,shed,T0,42,humidity,air
        """,
        """
        #datatype,string,long,dateTime:RFC3339,string,string,double,double
        ,result,table,_time,_measurement,place,temperature,humidity
        ,,0,T0,air,barn,20.5,40
        ,,0,T1,air,barn,-1.25,41
        ,,1,T0,air,shed,21,42
        """,
        """
        "TOA5","barn","CR1000","7","CR1000.Std.32","CPU:air.CR1","11","Minute"
        "TIMESTAMP","RECORD","AirTC_Avg","RH"
        "TS","RN","Deg C","%"
        "","","Avg","Smp"
        "2026-01-01 00:00:00",0,20.5,40
        "2026-01-01 00:01:00",1,-1.25,41
        "TOA5","shed","CR1000","8","CR1000.Std.32","CPU:air.CR1","11","Minute"
        "TIMESTAMP","RECORD","AirTC_Avg","RH"
        "TS","RN","Deg C","%"
        "","","Avg","Smp"
        "2025-12-31 24:00:00",0,21,42
        """);
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void eachShapeGivesTheSameRows(String text) throws IOException {
    assertThat(reading.of(timed(text)).rows()).isEqualTo(CLEAN);
    assertThat(reading.readings().channels())
        .extracting("name")
        .containsExactly("temperature", "humidity");
    assertThat(reading.readings().skips().named()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void aMistypedFileIsReadOrRefusedButNeverCrashes(String shape, @TempDir Path folder) {
    Random random = new Random(shape.hashCode());
    String slips = ",;\t \n\"#{}[]:-./0912ae()";
    for (int attempt = 0; attempt < 15; attempt++) {
      StringBuilder text = new StringBuilder(timed(shape));
      for (int slip = random.nextInt(4); slip >= 0; slip--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(3),
            String.valueOf(slips.charAt(random.nextInt(slips.length()))));
      }

      assertThat(catchThrowable(() -> new Reading(folder).of(text.toString()).rows()))
          .as(text.toString())
          .satisfiesAnyOf(
              thrown -> assertThat(thrown).isNull(),
              thrown -> assertThat(thrown).isInstanceOf(InputException.class));
    }
  }

  @Test
  void aFileMayBeNamedAfterItsNode() throws IOException {
    reading
        .file("barn_2026-01-01.csv", timed("time,temp,rh\nT0,20.5,40\n"))
        .file("readings-barn.csv", timed("time,Humidity,Temperature\nT1,41,-1.25\n"))
        .file("shed/data.csv", timed("time,temp,rh\nT0,21,42\n"))
        .file("empty.csv", "time,temp,rh\n");

    assertThat(reading.rows()).isEqualTo(CLEAN);
  }

  @Test
  void aFileWithAColumnForEachNodeMayBeNamedAfterItsChannel() throws IOException {
    reading
        .file("temperature.csv", timed("time,barn,shed\nT0,20.5,21\nT1,-1.25,\n"))
        .file("humidity.csv", timed("time,barn,shed\nT0,40,42\nT1,41,NA\n"));

    assertThat(reading.rows()).isEqualTo(CLEAN);
  }

  @Test
  void columnsThatMayBeNodesOrChannelsNeedAnOption() throws IOException {
    reading.of(timed("time,barn,shed\nT0,20.5,21\nT1,oops,22\n"));

    assertThatThrownBy(reading::rows).hasMessageContainingAll("--measure", "--node-from-file");
    assertThat(reading.told(new Hints(Conventions.UNSAID, "", false, "temp (F)", Map.of())).rows())
        .containsExactly(
            "2026-01-01T00:00:00Z barn [20.5]",
            "2026-01-01T00:00:00Z shed [21.0]",
            "2026-01-01T00:01:00Z shed [22.0]");
    assertThat(reading.channels()).containsExactly("temperature F");
    assertThat(reading.told(new Hints(Conventions.UNSAID, "", true, "", Map.of())).values())
        .containsExactly("20.5, 21.0");
  }

  @Test
  void oneNodesBadCellsCostTheOthersNothing() throws IOException {
    StringBuilder text = new StringBuilder("time,a,b\n");
    for (int i = 0; i < 10_100; i++) {
      text.append(i).append(",20,").append(i == 0 ? "1e99" : "ERR").append('\n');
    }

    assertThat(reading.file("temperature.csv", text.toString()).values()).hasSize(10_100);
  }

  @Test
  void columnsThatAreAllInDegreesAreThermometers() throws IOException {
    reading.of(timed("Time,barn,shed\nT0,68 °F,70 °F\n"));

    assertThat(reading.readings().nodes()).containsExactly("barn", "shed");
    assertThat(reading.channels()).containsExactly("temperature F");
  }

  @Test
  void wordsBeforeTheFirstNumberOfASeriesAreCounted() throws IOException {
    reading.of("time,node,channel,value\n0,a,temp,ERR\n60,a,temp,ERR\n120,a,temp,20\n");

    assertThat(reading.readings().skips().count()).isEqualTo(2);
    assertThat(reading.readings().skips().named().toString()).contains("line 2: 'ERR'");
  }

  @Test
  void aColumnOfNumberedNodesWithAnOddNameNeedsAnOption() throws IOException {
    reading.of(timed("time,box,temp\nT0,1,20\nT0,2,21\nT1,1,22\nT1,2,23\n"));

    assertThatThrownBy(reading::rows).hasMessageContaining("--node-column");
    assertThat(reading.told(new Hints(Conventions.UNSAID, "Box", false, "", Map.of())).values())
        .containsExactly("20.0", "21.0", "22.0", "23.0");
  }

  @Test
  void aCampbellLoggersOwnMissingValuesAreMissing() throws IOException {
    reading.of(
        timed(
            "TOA5,pass\nTIMESTAMP,RECORD,AirTF,BattV,Flag\nTS,RN,,Volts,\n,,Smp,Smp,Smp\nT0,0,NAN,12.5,true\nT1,1,30,-7999,false\n"));

    assertThat(reading.values()).containsExactly("NaN, 12.5", "30.0, NaN");
    assertThat(reading.channels()).containsExactly("temperature F", "voltage V");
  }

  @Test
  void homeAssistantsValuesHoldUntilTheyChangeOrBecomeUnavailable() throws IOException {
    reading.of(
        """
        entity_id,state,last_changed,current_temperature
        sensor.attic_temperature,20,2026-01-01T00:00:00.000Z
        sensor.attic_temperature,21,2026-01-01T00:01:00.000Z
        sensor.attic_temperature,22,2026-01-01T00:02:00.000Z
        sensor.attic_temperature,unavailable,2026-01-01T00:04:00.000Z
        sensor.attic_temperature,23,2026-01-01T00:06:00.000Z
        sensor.attic_temperature,unknown,2025-12-31T23:59:00.000Z
        sensor.attic_humidity,50,2026-01-01T00:00:00.004Z
        sensor.attic_mode,eco,2026-01-01T00:00:00.000Z
        light.attic,on,2026-01-01T00:00:00.000Z
        climate.hall,heat,2026-01-01T00:06:00.000Z,19.5
        """);

    assertThat(reading.rows())
        .containsExactly(
            "2026-01-01T00:00:00Z attic [20.0, 50.0]",
            "2026-01-01T00:01:00Z attic [21.0, 50.0]",
            "2026-01-01T00:02:00Z attic [22.0, 50.0]",
            "2026-01-01T00:03:00Z attic [22.0, 50.0]",
            "2026-01-01T00:04:00Z attic [NaN, 50.0]",
            "2026-01-01T00:05:00Z attic [NaN, 50.0]",
            "2026-01-01T00:06:00Z attic [23.0, 50.0]",
            "2026-01-01T00:06:00Z climate.hall [19.5, NaN]");
    assertThat(reading.readings().holding()).contains("attic");
    assertThat(reading.readings().account().leftOutAsText()).containsExactly("sensor.attic_mode");
    assertThat(reading.readings().account().leftOutAsNoReadings()).containsExactly("light.attic");
  }

  @ParameterizedTest
  @CsvSource({
    "living_room_temperature, living_room, temperature",
    "attic_temperature_2, attic_2, temperature",
    "temperature_humidity_sensor_a1_battery, temperature_humidity_sensor_a1, battery",
    "temperature_cellar, cellar, temperature",
    "roof_wind_speed, roof, wind_speed",
    "hall_pm2_5, hall, pm2_5",
    "tank_1_volume, tank_1, volume"
  })
  void anEntitysNameHoldsItsNodeAndItsChannel(String entity, String node, String channel) {
    assertThat(SeriesName.ofEntity(entity))
        .extracting("node", "channel.name")
        .containsExactly(node, channel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Temperature (°F) | 20 | temperature F",
        "tempF | 20 | temperature F",
        "\"Temp, °F (LGR S/N: 1)\" | 20 | temperature F",
        "T [K] | 290 | temperature K",
        "temperature | 21 | temperature",
        "temperature | 85 | temperature",
        "temperature | 68 | temperature F",
        "temperature | 293 | temperature K",
        "Temperature (C) | 68 | temperature C",
        "pressure | 101325 | pressure Pa",
        "humidity | 0.45 | humidity fraction",
        "voltage | 2975 | voltage mV",
        "CO2 (ppm) | 420 | CO2 ppm",
        "temp_in | 68 | temp_in"
      })
  void aUnitComesFromTheHeadingOrElseFromTheValues(String heading, String value, String channel)
      throws IOException {
    assertThat(reading.of("time,node," + heading + "\n0,a," + value + "\n").channels())
        .containsExactly(channel);
  }

  @ParameterizedTest
  @CsvSource({"20, 60, surface_temperature", "68, 40, surface_temperature F"})
  void anotherThermometerIsOnTheScaleOfTheAirs(int air, int surface, String channel)
      throws IOException {
    assertThat(
            reading.of("time,node,temp,surface_temp\n0,a," + air + "," + surface + "\n").channels())
        .endsWith(channel);
  }

  @Test
  void valuesWithNoUnitBesideFahrenheitNeedAnOption() throws IOException {
    reading.file("a.csv", "time,temp (F)\n0,50\n").file("b.csv", "time,temp\n0,10\n");

    assertThatThrownBy(reading::rows).hasMessageContaining("--unit temperature=UNIT");
    assertThat(
            reading
                .told(new Hints(Conventions.UNSAID, "", false, "", Map.of("temp", "°C")))
                .values())
        .containsExactly("50.0", "50.0");
  }

  @Test
  void twoColumnsOfOneKindStayTwoChannels() throws IOException {
    reading.of("time,node,temp,temperature,Battery (V),Battery (%)\n0,a,1,2,3,4\n");

    assertThat(reading.channels())
        .containsExactly("temp", "temperature", "battery V", "Battery (%) %");
    assertThat(ChannelName.meant("temp", List.of("temperature", "temp"))).isEqualTo("temp");
    assertThat(ChannelName.meant("Temp", List.of("rain", "temperature"))).isEqualTo("temperature");
  }

  @Test
  void remarksThatBeginLateDoNotSpoilTheirRows() throws IOException {
    StringBuilder text = new StringBuilder("time,node,temp,remarks\n");
    for (int i = 0; i < 2_500; i++) {
      text.append(i)
          .append(",a,20,")
          .append(i == 2_400 ? "moved" : i == 2_450 ? "2" : "")
          .append('\n');
    }

    assertThat(reading.of(text.toString()).values()).hasSize(2_500).containsOnly("20.0");
    assertThat(reading.readings().account().leftOutAsText()).containsExactly("remarks");
  }

  @Test
  void anExportWhoseOnlyValueIsAStrayIsRefused() throws IOException {
    Reading export =
        reading.of(
"""
entity_id,state,last_changed
sensor.shed_temperature,16.2,2026-05-04T00:15:00.000Z
sensor.attic_humidity,unavailable,2026-10-04T00:07:12.000Z
""");

    assertThatThrownBy(export::rows)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no reading is left");
  }

  private static String timed(String text) {
    return text.replace("T0", "\0")
        .replace("T1", "2026-01-01T00:01:00Z")
        .replace("\0", "2026-01-01T00:00:00Z");
  }
}
