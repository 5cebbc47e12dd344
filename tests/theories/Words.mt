-- The lemmas of string theory, from definitions alone: strings are built by adding an entry at the end.
Precis Words;
    Inductive Type Word(T: SSet) is Nil | Ext(Front: Word(T), Last: T);

    Definition Single(x: (T: SSet)): Word(T) = Ext(Nil, x);
    Inductive Definition |(s: Word(T: SSet))|: N is
        (i.) |Nil| = 0;
        -- breaks theorem: (i.) |Nil| = 1;
        (ii.) |Ext(t, x)| = |t| + 1;
    Inductive Definition (a: Word(T: SSet)) * (b: Word(T)): Word(T) is
        (i.) a * Nil = a;
        (ii.) a * Ext(t, x) = Ext(a * t, x);
    Inductive Definition Rev(s: Word(T: SSet)): Word(T) is
        (i.) Rev(Nil) = Nil;
        (ii.) Rev(Ext(t, x)) = Single(x) * Rev(t);
        -- breaks theorem: (ii.) Rev(Ext(t, x)) = Rev(t) * Single(x);

    Theorem Empty_Not_Single: For all T: SSet, For all x: T, Nil /= Single(x);
    Theorem Id_Of_Empty: For all T: SSet, For all a: Word(T), Nil * a = a;
    Theorem Len_Of_Single: For all T: SSet, For all x: T, |Single(x)| = 1;
    Theorem Len_Of_Cat: For all T: SSet, For all a, b: Word(T), |a * b| = |a| + |b|;
    Theorem Assoc_Cat: For all T: SSet, For all a, b, c: Word(T), a * (b * c) = (a * b) * c;
    Theorem Reverse_Of_Reverse: For all T: SSet, For all a: Word(T), Rev(Rev(a)) = a;
    Theorem Reverse_Of_Cat: For all T: SSet, For all a, b: Word(T), Rev(a * b) = Rev(b) * Rev(a);
    Theorem Len_Of_Reverse: For all T: SSet, For all a: Word(T), |Rev(a)| = |a|;
end Words;
