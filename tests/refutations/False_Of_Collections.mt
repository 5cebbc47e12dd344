Precis False_Of_Collections;
    uses Graph_Theory;

    Inductive Definition Total(s: Str(Z)): Z is
        (i.) Total(Empty_String) = 0;
        (ii.) Total(t o <x>) = Total(t) + x;
    Inductive Definition Backward(s: Str(T: SSet)): Str(T) is
        (i.) Backward(Empty_String) = Empty_String;
        (ii.) Backward(t o <x>) = <x> o Backward(t);
    Inductive Definition Kept(s: Str(T: SSet), p: T -> B): Str(T) is
        (i.) Kept(Empty_String, p) = Empty_String;
        (ii.) Kept(t o <x>, p) = (if p(x) then Kept(t, p) o <x> else Kept(t, p));
    Inductive Definition Mapped(s: Str(T: SSet), f: T -> (U: SSet)): Str(U) is
        (i.) Mapped(Empty_String, f) = Empty_String;
        (ii.) Mapped(t o <x>, f) = Mapped(t, f) o <f(x)>;
    Definition Is_Prefix(a: Str(T: SSet), b: Str(T)): B = There exists c: Str(T) such that a o c = b;
    Definition Image(f: (T: SSet) -> (U: SSet), S: Powerset(T)): Powerset(U) =
        {y: U | There exists x: T such that x is_in S and f(x) = y};

    Theorem Totals_Grow: -- refuted: theorem
        For all s, t: Str(Z), Total(s) <= Total(s o t);
    Theorem Backward_Distributes: -- refuted: theorem
        For all T: SSet, For all s, t: Str(T), Backward(s o t) = Backward(s) o Backward(t);
    Theorem Palindromes_Are_Short: -- refuted: theorem
        For all s: Str(Z), Backward(s) = s and ||Entries(s)|| = 3 implies |s| < 5;
    Theorem Keeps_A_Piece: -- refuted: theorem
        For all T: SSet, For all s: Str(T), For all p: T -> B, Is_Substring(Kept(s, p), s);
    Theorem Mapping_Is_Injective: -- refuted: theorem
        For all T, U: SSet, For all s, t: Str(T), For all f: T -> U, Mapped(s, f) = Mapped(t, f) implies s = t;
    Theorem Prefixes_Are_Whole: -- refuted: theorem
        For all T: SSet, For all s, t: Str(T), Is_Prefix(s, t) implies s = t;
    Theorem Prefixes_Are_Total: -- refuted: theorem
        For all T: SSet, For all s, t: Str(T), Is_Prefix(s, t) or Is_Prefix(t, s);
    Theorem Every_String_Has_A_First: -- refuted: theorem
        For all T: SSet, For all s: Str(T), There exists x: T such that There exists t: Str(T) such that s = <x> o t;

    Theorem Difference_Associates: -- refuted: theorem
        For all T: SSet, For all P, Q, R: Set(T), (P without Q) without R = P without (Q without R);
    Theorem Sizes_Add: -- refuted: theorem
        For all P, Q: Set(Z), ||P union Q|| = ||P|| + ||Q||;
    Theorem Images_Intersect: -- refuted: theorem
        For all T, U: SSet, For all f: T -> U, For all P, Q: Powerset(T),
            Image(f, P intersection Q) = Image(f, P) intersection Image(f, Q);

    Theorem Reaching_Takes_One_Edge: -- refuted: theorem
        For all V: SSet, For all G: Graph(V), For all u, v: V, Is_Reachable(G, u, v) implies u = v or G(u, v);
    Theorem Everything_Is_Reached: -- refuted: theorem
        For all V: SSet, For all G: Graph(V), For all u, v: V, Is_Reachable(G, u, v);
    Theorem Reaching_Is_Symmetric: -- refuted: theorem
        For all V: SSet, For all G: Graph(V), For all u, v: V, Is_Reachable(G, u, v) implies Is_Reachable(G, v, u);
    Theorem Loopless_Is_Acyclic: -- refuted: theorem
        For all V: SSet, For all G: Graph(V), (For all u: V, not G(u, u)) implies Is_Acyclic(G);
end False_Of_Collections;
