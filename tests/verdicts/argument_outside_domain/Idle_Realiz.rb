Realization Idle_Realiz for Table_Template;
    Procedure Touch();
    end Touch; -- refuted: ensures
end Idle_Realiz;
