{{ context }}
library ieee;
use ieee.std_logic_1164.all;
use std.textio.all;

-- Plays recorded inputs to the source. Each line holds for some clocks, and then the outputs
-- are written down.
entity bj_copy is
  generic (bj_stimulus_file, bj_answers_file : string);
end;

architecture bj of bj_copy is
{% for generic in generics %}
  constant {{ generic }};
{% endfor %}
{% for port in ports %}
  signal its_{{ port.name }} : {{ port.vhdl_type }}{{ " := 0" if port.bounds and port.is_input }};
{% endfor %}

  -- One of each for every type that a bit may have.
  function bj_bit (c : character) return std_ulogic is
  begin if c = '1' then return '1'; else return '0'; end if; end;
  function bj_bit (c : character) return bit is
  begin if c = '1' then return '1'; else return '0'; end if; end;
  function bj_bit (c : character) return boolean is
  begin return c = '1'; end;
  function bj_char (b : std_ulogic) return character is
    constant names : string := "xx01zx01x";
  begin return names(std_ulogic'pos(b) + 1); end;
  function bj_char (b : bit) return character is
  begin if b = '1' then return '1'; else return '0'; end if; end;
  function bj_char (b : boolean) return character is
  begin if b then return '1'; else return '0'; end if; end;
begin
  bj_player : entity work.{{ top }} port map (
{% for port in ports %}
    {{ port.name }} => its_{{ port.name }}{{ "" if loop.last else "," }}
{% endfor %}
  );

  process
    file bj_stimulus : text open read_mode is bj_stimulus_file;
    file bj_answers : text open write_mode is bj_answers_file;
    variable bj_in, bj_out : line;
    variable bj_c : character;
    variable bj_n : integer;
  begin
    its_clock <= bj_bit('0');
    while not endfile(bj_stimulus) loop
      readline(bj_stimulus, bj_in);
{% for port in inputs %}
  {% if port.bounds %}
      bj_n := 0;
      for i in 1 to {{ port.width }} loop
        read(bj_in, bj_c);
        bj_n := 2 * bj_n + boolean'pos(bj_c = '1');
      end loop;
      its_{{ port.name }} <= bj_n;
  {% elif port.name in vectors %}
      for i in its_{{ port.name }}'range loop read(bj_in, bj_c); its_{{ port.name }}(i) <= bj_bit(bj_c); end loop;
  {% else %}
      read(bj_in, bj_c); its_{{ port.name }} <= bj_bit(bj_c);
  {% endif %}
{% endfor %}
      -- The clock is slow, so that any `after` in the source is over before its edge.
      read(bj_in, bj_n);
      for i in 1 to bj_n loop
        wait for 5 us;
        its_clock <= bj_bit('0');
        wait for 5 us;
        exit when i = bj_n;
        its_clock <= bj_bit('1');
      end loop;
{% for port in outputs %}
      write(bj_out, ' ');
  {% if port.bounds %}
      write(bj_out, '#'); write(bj_out, integer(its_{{ port.name }}));
  {% elif port.name in vectors %}
      for i in its_{{ port.name }}'range loop write(bj_out, bj_char(its_{{ port.name }}(i))); end loop;
  {% else %}
      write(bj_out, bj_char(its_{{ port.name }}));
  {% endif %}
{% endfor %}
      writeline(bj_answers, bj_out);
      its_clock <= bj_bit('1');
      wait for 100 ns;
    end loop;
    wait;
  end process;
end;

entity bj_replay is
end;

architecture bj of bj_replay is
begin
{% for stimulus, answers in files %}
  bj_copy{{ loop.index }} : entity work.bj_copy generic map ("{{ stimulus }}", "{{ answers }}");
{% endfor %}
end;
