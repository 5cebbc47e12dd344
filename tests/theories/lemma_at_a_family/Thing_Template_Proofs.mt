-- The family may use this lemma, so the lemma cannot wait for the family's proof.
Proofs Thing_Template_Proofs for Thing_Template;
    Theorem Not_Empty: For all s: Str(Thing), For all x: Thing, |s o <x>| > 0;
    Proof
        By Grows(s, x);
    end Not_Empty;
end Thing_Template_Proofs;
