-- What a function on `N` gives at -1 need not lie in `T`, though no variable has its type.
Precis Stray_Result;
    Definition None(x: (T: SSet)): Str(N -> T) = Empty_String;
    Theorem Beyond: For all T: SSet, For all x: T, -- fails: theorem
        There exists y: T such that y = DeString(None(x))(-1);

    Inductive Type Wrapped(A, R: SSet) is Wrap(Inner: A -> R);
    Definition None_Wrapped(x: (T: SSet)): Str(Wrapped(N, T)) = Empty_String;
    Theorem Within: For all T: SSet, For all x: T, -- fails: theorem
        There exists y: T such that y = DeString(None_Wrapped(x)).Inner(-1);
end Stray_Result;
