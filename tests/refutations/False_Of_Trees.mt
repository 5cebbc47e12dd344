Precis False_Of_Trees;
    Inductive Type Tree(T: SSet) is Tip | Fork(Left: Tree(T), Label: T, Right: Tree(T));
    Inductive Type Formula is Atom(Index: N) | Negation(Denied: Formula) | Both(First: Formula, Second: Formula);
    Inductive Type Suit is Clubs | Diamonds | Hearts | Spades;

    Inductive Definition Forks(t: Tree(T: SSet)): N is
        (i.) Forks(Tip) = 0;
        (ii.) Forks(Fork(l, x, r)) = Forks(l) + 1 + Forks(r);
    Inductive Definition Depth(t: Tree(T: SSet)): N is
        (i.) Depth(Tip) = 0;
        (ii.) Depth(Fork(l, x, r)) = 1 + max(Depth(l), Depth(r));
    Inductive Definition Flip(t: Tree(T: SSet)): Tree(T) is
        (i.) Flip(Tip) = Tip;
        (ii.) Flip(Fork(l, x, r)) = Fork(Flip(r), x, Flip(l));
    Inductive Definition Flat(t: Tree(T: SSet)): Str(T) is
        (i.) Flat(Tip) = Empty_String;
        (ii.) Flat(Fork(l, x, r)) = Flat(l) o <x> o Flat(r);
    Inductive Definition Members(t: Tree(T: SSet)): Set(T) is
        (i.) Members(Tip) = Empty_Set;
        (ii.) Members(Fork(l, x, r)) = Members(l) union {x} union Members(r);
    Inductive Definition Is_Sorted(t: Tree(Z)): B is
        (i.) Is_Sorted(Tip) = true;
        (ii.) Is_Sorted(Fork(l, x, r)) iff Is_Sorted(l) and Is_Sorted(r) and
            (For all y: Z, y is_in Members(l) implies y < x) and (For all y: Z, y is_in Members(r) implies x < y);
    Inductive Definition Added(t: Tree(Z), k: Z): Tree(Z) is
        (i.) Added(Tip, k) = Fork(Tip, k, Tip);
        (ii.) Added(Fork(l, x, r), k) = (if k < x then Fork(Added(l, k), x, r) else Fork(l, x, Added(r, k)));
    Inductive Definition Holds(f: Formula, v: Z -> B): B is
        (i.) Holds(Atom(k), v) iff v(k);
        (ii.) Holds(Negation(g), v) iff not Holds(g, v);
        (iii.) Holds(Both(g, h), v) iff Holds(g, v) and Holds(h, v);

    Theorem Symmetric: -- refuted: theorem
        For all T: SSet, For all t: Tree(T), Flip(t) = t;
    Theorem Same_Order: -- refuted: theorem
        For all T: SSet, For all t: Tree(T), Flat(Flip(t)) = Flat(t);
    Theorem Known_By_Order: -- refuted: theorem
        For all T: SSet, For all t, u: Tree(T), Flat(t) = Flat(u) implies t = u;
    Theorem Thin: -- refuted: theorem
        For all T: SSet, For all t: Tree(T), Forks(t) <= 2 * Depth(t);
    Theorem No_Repeats: -- refuted: theorem
        For all T: SSet, For all t: Tree(T), ||Members(t)|| = Forks(t);
    Theorem Stays_Sorted: -- refuted: theorem
        For all t: Tree(Z), For all k: Z, Is_Sorted(t) implies Is_Sorted(Added(t, k));
    Theorem Sorted_Trees_Are_Small: -- refuted: theorem
        For all t: Tree(Z), Is_Sorted(t) implies Forks(t) < 5;
    Theorem Additions_Commute: -- refuted: theorem
        For all t: Tree(Z), For all j, k: Z, Added(Added(t, j), k) = Added(Added(t, k), j);
    Theorem Monotone: -- refuted: theorem
        For all f: Formula, For all v: Z -> B, Holds(f, v) implies Holds(f, lambda (k: Z).(true));
    Theorem Three_Suits: -- refuted: theorem
        For all s: Suit, s = Clubs or s = Hearts or s = Spades;
end False_Of_Trees;
