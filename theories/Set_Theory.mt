-- Set(T) holds the finite sets, Powerset(T) all of them, and Multiset(T) the finite bags.
Precis Set_Theory;
    uses String_Theory;

    Definition Empty_Set: Set(T: SSet);
    Definition Singleton(x: (T: SSet)): Set(T);
    Definition Is_Finite(s: Powerset(T: SSet)): B;

    Definition Multiset_Of(s: Str(T: SSet)): Multiset(T);
    Definition Multiplicity(x: (T: SSet), m: Multiset(T)): N;

    Definition Empty_Multiset: Multiset(T: SSet) = Multiset_Of(Empty_String);
    Definition StringToMultiSet(s: Str(T: SSet)): Multiset(T) = Multiset_Of(s);
end Set_Theory;
