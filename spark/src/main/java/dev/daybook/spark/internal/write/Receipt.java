package dev.daybook.spark.internal.write;

import org.apache.spark.sql.connector.write.WriterCommitMessage;

/** The segments that one attempt of a task wrote. */
final class Receipt implements WriterCommitMessage {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;

  Receipt(byte[] bytes) {
    this.bytes = bytes;
  }

  byte[] bytes() {
    return bytes;
  }
}
