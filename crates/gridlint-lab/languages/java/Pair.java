package javafx.util;

import java.util.AbstractMap;

/** Stands in for the JavaFX class, which LeetCode offers and a plain JDK lacks. */
@SuppressWarnings("serial")
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
