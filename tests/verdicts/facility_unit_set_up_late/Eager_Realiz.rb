Realization Eager_Realiz for Eager_Template;
    Facility_Initialization
        Callback();
    end;
end Eager_Realiz;
