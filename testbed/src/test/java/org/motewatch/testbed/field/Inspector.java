package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/** Looks into a gateway's database from outside. */
record Inspector(Path config) {
  List<String> rows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection db =
            DriverManager.getConnection(
                "jdbc:sqlite:" + config.resolve("gateway.state/gateway.db"));
        Statement statement = db.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        rows.add(row.getString(1));
      }
    }
    return rows;
  }

  List<NodeRecord> records() throws SQLException, WireFormatException {
    List<NodeRecord> records = new ArrayList<>();
    for (String hex : rows("SELECT hex(payload) FROM journal WHERE payload IS NOT NULL")) {
      records.add(RecordCodec.decode(HexFormat.of().parseHex(hex)));
    }
    return records;
  }

  /**
   * Each boot's records are all there, from its first, and once each. Returns the number of boots.
   */
  int assertEveryRecordIsStoredOnce() throws SQLException, WireFormatException {
    Map<List<Integer>, List<Long>> boots =
        records().stream()
            .map(NodeRecord::origin)
            .collect(
                Collectors.groupingBy(
                    origin -> List.of(origin.node(), origin.boot()),
                    Collectors.mapping(Origin::sequence, Collectors.toList())));
    boots.forEach(
        (boot, sequences) ->
            assertThat(sequences.stream().sorted().toList())
                .as("node and boot " + boot)
                .isEqualTo(LongStream.range(0, sequences.size()).boxed().toList()));
    assertThat(rows("PRAGMA integrity_check")).containsExactly("ok");
    return boots.size();
  }
}
