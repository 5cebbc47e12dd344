Precis Folklore;
    Definition Before(n: N): N = n - 1; -- refuted: definition
    Theorem Commutes: For all s, t: Str(Z), s o t = t o s; -- refuted: theorem
    Theorem Halves: For all i: Z, i / 2 * 2 <= i; -- refuted: theorem
    Theorem Leaning_On_Halves: -1 / 2 * 2 <= -1; -- refuted: theorem
end Folklore;
