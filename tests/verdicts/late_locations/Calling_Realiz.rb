Realization Calling_Realiz(Operation Notify();) for Hook_Template;
    Facility_Initialization
        Notify();
    end;
end Calling_Realiz;
