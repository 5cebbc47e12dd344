-- Properties of binary relations.
Precis Order_Theory;
    Definition Is_Reflexive(f: (T: SSet) * T -> B): B = For all x: T, f(x, x);
    Definition Is_Symmetric(f: (T: SSet) * T -> B): B = For all x, y: T, f(x, y) implies f(y, x);
    Definition Is_Antisymmetric(f: (T: SSet) * T -> B): B =
        For all x, y: T, f(x, y) and f(y, x) implies x = y;
    Definition Is_Transitive(f: (T: SSet) * T -> B): B =
        For all x, y, z: T, f(x, y) and f(y, z) implies f(x, z);
    Definition Is_Total(f: (T: SSet) * T -> B): B = For all x, y: T, f(x, y) or f(y, x);

    Definition Is_Preordering(f: (T: SSet) * T -> B): B = Is_Reflexive(f) and Is_Transitive(f);
    Definition Is_Total_Preordering(f: (T: SSet) * T -> B): B = Is_Total(f) and Is_Transitive(f);
    Definition Is_Total_Ordering(f: (T: SSet) * T -> B): B =
        Is_Total_Preordering(f) and Is_Antisymmetric(f);
end Order_Theory;
