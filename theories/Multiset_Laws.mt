-- Theorems about multisets, for proofs to cite.
Precis Multiset_Laws;
    Theorem Sum_Commutes: For all T: SSet, For all M, L: Multiset(T), M + L = L + M;
    Theorem Sum_Is_Associative:
        For all T: SSet, For all M, L, K: Multiset(T), (M + L) + K = M + (L + K);
    Theorem Without_Undoes_Sum: For all T: SSet, For all M, L: Multiset(T), (M + L) without L = M;
    Theorem Sizes_Add: For all T: SSet, For all M, L: Multiset(T), ||M + L|| = ||M|| + ||L||;
    Theorem Count_Within_Size:
        For all T: SSet, For all M: Multiset(T), For all x: T, Multiplicity(x, M) <= ||M||;
    Theorem Multiset_Of_Concatenation:
        For all T: SSet, For all a, b: Str(T), Multiset_Of(a o b) = Multiset_Of(a) + Multiset_Of(b);
    Theorem Permutations_Share_A_Multiset:
        For all T: SSet, For all a, b: Str(T),
            Is_Permutation(a, b) iff Multiset_Of(a) = Multiset_Of(b);
end Multiset_Laws;
