-- A user's own trees, which hide the library's.
Precis Mirrors;
    Inductive Type Tree(T: SSet) is Leaf | Fork(Left: Tree(T), Label: T, Right: Tree(T));
    Inductive Definition Flipped(t: Tree(T: SSet)): Tree(T) is
        (i.) Flipped(Leaf) = Leaf;
        (ii.) Flipped(Fork(l, x, r)) = Fork(Flipped(r), x, Flipped(l));
        -- breaks theorem: (ii.) Flipped(Fork(l, x, r)) = Fork(r, x, l);
    Inductive Definition Walk(t: Tree(T: SSet)): Str(T) is
        (i.) Walk(Leaf) = Empty_String;
        (ii.) Walk(Fork(l, x, r)) = Walk(l) o <x> o Walk(r);
        -- breaks theorem: (ii.) Walk(Fork(l, x, r)) = <x> o Walk(l) o Walk(r);

    Theorem Walks_Backwards: For all T: SSet, For all t: Tree(T), Walk(Flipped(t)) = Reverse(Walk(t));
end Mirrors;
