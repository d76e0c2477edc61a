package dev.daybook.storage.internal.segment;

import dev.daybook.DataType;
import dev.daybook.DataType.Kind;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import java.util.List;

/** Writes a type as three bytes: its kind, precision and scale. */
public final class TypeCodes {
  private static final List<Kind> KINDS =
      List.of(
          Kind.INT,
          Kind.DECIMAL,
          Kind.DOUBLE,
          Kind.BOOLEAN,
          Kind.STRING,
          Kind.DATE,
          Kind.TIMESTAMP);

  private TypeCodes() {}

  public static void write(DataType type, ByteSink sink) {
    sink.putByte(KINDS.indexOf(type.kind()));
    sink.putByte(type.precision());
    sink.putByte(type.scale());
  }

  public static DataType read(ByteSource source) {
    return new DataType(KINDS.get(source.nextByte()), source.nextByte(), source.nextByte());
  }
}
