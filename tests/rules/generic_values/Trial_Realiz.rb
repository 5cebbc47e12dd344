-- Of a generic type, only that it has a value is known. Its values move, but cannot be copied.
Realization Trial_Realiz for Trial_Capability of Stack_Template;
    Procedure Try(updates E, F: Entry; updates S: Stack);
        Var First, Second: Entry;

        Confirm Entry.Is_Initial(First);
            -- breaks confirm: Confirm First = Second;
            -- breaks confirm: Confirm Entry.Is_Initial(E);
        Confirm There exists x: Entry such that x = x;
            -- breaks confirm: Confirm There exists x: Entry such that x /= E;
        E :=: F;
            -- rejects E0303: E := F;
            -- rejects E0302: If E = F then E :=: F; end;
            -- rejects E0301: E :=: S;
    end Try;
end Trial_Realiz;
