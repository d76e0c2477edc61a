package dev.daybook.parquet.internal.write;

import dev.daybook.DataType;
import dev.daybook.PackedDate;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.PackedTimestamp;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Which Parquet type each Daybook type becomes. */
final class ColumnTypes {
  static final int WIDE_BYTES = 16;
  private static final int INT32_DIGITS = 9;

  private ColumnTypes() {}

  /** Describes a column, with the older annotation too where one means the same. */
  static SchemaElement element(String name, DataType type) {
    SchemaElement element =
        new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    return switch (type.kind()) {
      case INT -> element.setType(Type.INT64);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case STRING ->
          element
              .setType(Type.BYTE_ARRAY)
              .setLogicalType(LogicalType.STRING(new StringType()))
              .setConverted_type(ConvertedType.UTF8);
      case DATE ->
          element
              .setType(Type.INT32)
              .setLogicalType(LogicalType.DATE(new DateType()))
              .setConverted_type(ConvertedType.DATE);
      // The format asks for TIMESTAMP_MICROS even on a time that is not adjusted to UTC.
      case TIMESTAMP ->
          element
              .setType(Type.INT64)
              .setLogicalType(
                  LogicalType.TIMESTAMP(
                      new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))))
              .setConverted_type(ConvertedType.TIMESTAMP_MICROS);
      case DECIMAL -> decimal(element, type.precision(), type.scale());
    };
  }

  /** Returns the number that Parquet stores for a {@link Vector}'s value, in INT32 or INT64. */
  static long number(DataType.Kind kind, long value) {
    return switch (kind) {
      case DATE -> epochDay((int) value);
      case TIMESTAMP ->
          epochDay(PackedTimestamp.date(value)) * PackedTimestamp.MICROS_PER_DAY
              + PackedTimestamp.microsOfDay(value);
      default -> value;
    };
  }

  private static long epochDay(int packedDate) {
    return PackedDate.toLocalDate(packedDate).toEpochDay();
  }

  private static SchemaElement decimal(SchemaElement element, int precision, int scale) {
    if (precision > DataType.MAX_STORED_DIGITS) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES);
    } else {
      element.setType(precision > INT32_DIGITS ? Type.INT64 : Type.INT32);
    }
    return element
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(precision)
        .setScale(scale);
  }
}
