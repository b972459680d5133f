-- A player written the way that the class wrote them in 2005. It plays like `basic`.
LIBRARY IEEE;
USE IEEE.STD_LOGIC_1164.ALL;
USE IEEE.STD_LOGIC_ARITH.ALL;
USE IEEE.STD_LOGIC_UNSIGNED.ALL;

ENTITY OldPlayer IS
  GENERIC (STANDS_FROM : INTEGER := 17);
  PORT (CLOCK, Reset, Enable, Issued, BalanceRdy : IN STD_LOGIC;
        Card   : IN INTEGER RANGE 0 TO 15;
        Bet    : OUT STD_LOGIC_VECTOR(9 DOWNTO 0);
        PHIT   : INOUT STD_LOGIC;
        pstand : BUFFER STD_LOGIC := 'Z');
END OldPlayer;

ARCHITECTURE Behaviour OF OldPlayer IS
  SIGNAL state : STD_LOGIC_VECTOR(3 DOWNTO 0) := "0000";
BEGIN
  PROCESS (Clock, Reset)
    VARIABLE total : STD_LOGIC_VECTOR(5 DOWNTO 0) := "000000";
    VARIABLE aces  : INTEGER := 0;
  BEGIN
    IF Reset = '1' THEN
      state <= "0000";
      pHit <= 'Z'; pStand <= 'Z'; Bet <= (OTHERS => 'Z');
    ELSIF Clock'EVENT AND Clock = '1' THEN
      pHit <= 'Z' AFTER 2 NS; pStand <= 'Z' AFTER 2 NS; Bet <= (OTHERS => 'Z') AFTER 2 NS;
      IF Enable = '1' AND BalanceRdy = '1' THEN
        state <= "0000";
      ELSIF Enable = '1' AND Issued = '1' THEN
        CASE Card IS
          WHEN 1        => total := total + "1011"; aces := aces + 1;
          WHEN 2 TO 9   => total := total + CONV_STD_LOGIC_VECTOR(Card, 4);
          WHEN OTHERS   => total := total + "1010";
        END CASE;
        IF total > "010101" AND aces > 0 THEN
          total := total - "1010";
          aces := aces - 1;
        END IF;
        IF state /= "0011" THEN state <= state + 1; END IF;
      ELSIF Enable = '1' THEN
        CASE state IS
          WHEN "0000" =>
            total := (OTHERS => '0');
            aces := 0;
            Bet <= "0000000001" AFTER 2 NS;
            pStand <= '1' AFTER 2 NS;
            state <= "0001";
          WHEN "0001" | "0010" => NULL;
          WHEN OTHERS =>
            IF CONV_INTEGER(total) < STANDS_FROM THEN
              pHit <= '1' AFTER 2 NS;
            ELSE
              pStand <= '1' AFTER 2 NS;
            END IF;
        END CASE;
      END IF;
    END IF;
  END PROCESS;
END Behaviour;
