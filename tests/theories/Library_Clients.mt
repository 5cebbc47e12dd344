-- The theorems of a theory apply once its definitions are used; a law applies where it is cited.
Precis Library_Clients;
    uses Binary_Tree_Theory, Graph_Theory;

    Theorem Mirrored_Count: For all t: Tree(Z), |In_Order(Mirror(t))| = Node_Count(t);
    -- breaks theorem: Theorem Mirrored_Count: For all t: Tree(Z), |In_Order(Mirror(t))| = Height(t);
    Theorem Two_Hops: For all G: Graph(Z), G(1, 2) and G(2, 3) implies Is_Reachable(G, 1, 3);
    -- breaks theorem: Theorem Two_Hops: For all G: Graph(Z), G(1, 2) and G(2, 3) implies Is_Reachable(G, 3, 1);
    Theorem Has_A_Bound:
        For all A: Set(Z), 0 is_in A implies There exists b: Z such that b is_not_in A and b > 0;
    Proof
        By Greatest_Member(A); -- breaks step: By Greatest_Member(A without {0});
        Choose m: Z such that m is_in A and (For all x: Z, x is_in A implies x <= m);
        Witness m + 1;
    end Has_A_Bound;
end Library_Clients;
