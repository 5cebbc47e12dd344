Realization Idle_Realiz for Table_Template;
    Procedure Touch();
    end Touch;
end Idle_Realiz;
