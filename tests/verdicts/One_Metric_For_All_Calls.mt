-- A metric that is guessed must serve every recursive call, whatever the arguments.
Precis One_Metric_For_All_Calls;
    Definition Chase(x, y: N): Z =
        if x = 1 and y = 0 then Chase(0, 1) + 1
        else if x = 0 and y = 1 then Chase(0, 0) + 1
            -- breaks definition: else if x = 0 and y = 1 then Chase(1, 0) + 1
        else 0;
end One_Metric_For_All_Calls;
