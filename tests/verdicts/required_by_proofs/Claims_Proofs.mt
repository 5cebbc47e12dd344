Proofs Claims_Proofs for Claims; -- refuted: requires
    requires false;
    Theorem Absurd: For all n: Z, F(n) > n and F(n) < n; -- fails: theorem
end Claims_Proofs;
