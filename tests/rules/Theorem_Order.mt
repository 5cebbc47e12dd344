-- A theorem is proved from what stands before it, and a counterexample must meet the axioms.
-- options: --allow-assumptions
Precis Theorem_Order;
    Definition Rank(k: Z): Z;

    Theorem Early: Rank(1) = Rank(1); -- breaks theorem: Theorem Early: Rank(1) > 0;
    Axiom Positive: For all k: Z, Rank(k) > 0; -- assumed: assumption
    Theorem Late: Rank(1) > 0; -- breaks theorem: Theorem Late: Rank(1) > 1;
end Theorem_Order;
