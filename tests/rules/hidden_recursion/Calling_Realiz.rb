Realization Calling_Realiz(Operation Act();) for Relay_Template;
    Procedure Relay();
        Act();
    end Relay;
end Calling_Realiz;
