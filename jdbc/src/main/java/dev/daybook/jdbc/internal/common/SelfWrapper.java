package dev.daybook.jdbc.internal.common;

import java.sql.SQLException;
import java.sql.Wrapper;

/** An object of JDBC that wraps no other. */
public interface SelfWrapper extends Wrapper {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    return cast(this, type);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  static <T> T cast(Object object, Class<T> type) throws SQLException {
    if (!type.isInstance(object)) {
      throw SqlErrors.badArgument("This is no " + type.getName());
    }
    return type.cast(object);
  }
}
