package dev.daybook.query.internal.bind;

import dev.daybook.query.internal.plan.Plan;

/** Rows with named columns. */
record Relation(Plan plan, Scope scope) {}
