Precis Choice_Theory;
    Inductive Type Wrapped(A, R: SSet) is Wrap(Inner: A -> R);
    Theorem Is_Chosen: For all T: SSet, For all s: Str(T),
        There exists y: T such that y = DeString(s);
    Theorem Is_Picked: For all T: SSet, For all s: Str(T),
        There exists y: T such that y = Element_At(0, s);
end Choice_Theory;
