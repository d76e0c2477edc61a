/** Manifests, history and the directories that hold them: what makes a change whole and lasting. */
@NullMarked
package dev.daybook.storage.internal.commit;

import org.jspecify.annotations.NullMarked;
