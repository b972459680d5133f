library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

-- The functions of vhdl_mends.py and vhdl_matching.py.
package bj_mends is
  -- Names that mean the same whatever a player uses or declares.
  subtype t_boolean is boolean;
  subtype t_integer is integer;
  subtype t_natural is natural;
  subtype t_bit is std_ulogic;
  subtype t_bits is std_ulogic_vector;
  subtype t_vector is std_logic_vector;
  subtype t_unsigned is unsigned;
  subtype t_signed is signed;

  type conditions is array (natural range <>) of boolean;
  function first (tests : conditions) return natural;
{% for mend in mends %}
  function mend_{{ loop.index0 }} ({{ mend.parameters[0] }} : {{ mend.left }}; {{ mend.parameters[1] }} : {{ mend.right }}) return {{ mend.result }};
{% endfor %}
end;

package body bj_mends is
  function first (tests : conditions) return natural is
    variable place : natural range tests'range := 0;
  begin
    for i in tests'reverse_range loop
      if tests(i) then place := i; end if;
    end loop;
    return place;
  end;

  function to_logic (condition : boolean) return std_ulogic is
    variable result : std_ulogic := '0';
  begin
    if condition then result := '1'; end if;
    return result;
  end;

  -- A wire is never '-', so ghdl_metavalues.py settles those tests. GHDL would drop an `= '-'`.
  function matches (l, r : std_ulogic) return boolean is
  begin
    return not (l /= '-' and r /= '-')
      or ((l = '0' or l = 'L') and (r = '0' or r = 'L'))
      or ((l = '1' or l = 'H') and (r = '1' or r = 'H'));
  end;

  -- Bit i, counted from the right. Past the left end it is `fill`.
  function bit_at (bits : std_ulogic_vector; i : natural; fill : std_ulogic) return std_ulogic is
    alias ordered : std_ulogic_vector(bits'length - 1 downto 0) is bits;
  begin
    if i < bits'length then return ordered(i); else return fill; end if;
  end;

  function matches (l, r : std_ulogic_vector; l_fill, r_fill : std_ulogic := '0') return boolean is
    variable same : boolean := true;
  begin
    for i in 0 to l'length + r'length loop
      if i < l'length or i < r'length then
        same := same and matches(bit_at(l, i, l_fill), bit_at(r, i, r_fill));
      end if;
    end loop;
    return same;
  end;

  function matches (l, r : unsigned) return boolean is
  begin
    return matches(std_ulogic_vector(l), std_ulogic_vector(r));
  end;

  function matches (l, r : signed) return boolean is
  begin
    return matches(std_ulogic_vector(l), std_ulogic_vector(r), l(l'left), r(r'left));
  end;

  function rotated (bits : unsigned; places : integer) return unsigned is
    variable left : natural range 0 to bits'length;
  begin
    left := places mod bits'length;
    return shift_left(bits, left) or shift_right(bits, bits'length - left);
  end;

  function resized (number : signed; size : natural) return signed is
    variable result : signed(size - 1 downto 0);
  begin
    result := resize(number, size);
    if size > 0 then result(size - 1) := number(number'left); end if;
    return result;
  end;
{% for mend in mends %}

  function mend_{{ loop.index0 }} ({{ mend.parameters[0] }} : {{ mend.left }}; {{ mend.parameters[1] }} : {{ mend.right }}) return {{ mend.result }} is
  begin
    return {{ mend.body }};
  end;
{% endfor %}
end;
