### The standard rules for shops, equipment, fighting and healing, in Spanish. It is model-translated, and no native speaker has reviewed it.

## Efectos

effect-name =
    { $id ->
        [magic_missile] proyectil mágico
        [chill_touch] toque gélido
        [burning_hands] manos ardientes
        [lightning_bolt] relámpago
        [fireball] bola de fuego
        [acid_blast] chorro de ácido
        [cause_light] herida leve
        [earthquake] terremoto
        [flamestrike] columna de fuego
        [harm] dañar
        [fire_breath] aliento de fuego
        [cure_light] cura leve
        [cure_serious] cura seria
        [cure_critical] cura crítica
        [heal] sanar
        [cure_poison] curar veneno
        [cure_blindness] curar ceguera
        [remove_curse] quitar maldición
        [refresh] refrescar
        [armor] armadura
        [bless] bendición
        [shield] escudo
        [stone_skin] piel de piedra
        [protection] protección
        [sanctuary] santuario
        [infravision] infravisión
        [giant_strength] fuerza de gigante
        [haste] celeridad
        [invisibility] invisibilidad
        [sleep] sueño
        [poison] veneno
        [blindness] ceguera
        [weaken] debilitar
        [curse] maldición
        [dispel_magic] disipar magia
        [word_of_recall] palabra de regreso
        [teleport] teletransporte
        [identify] identificar
        [kick] patada
        [bash] embestida
        [trip] zancadilla
        [ray_of_truth] rayo de verdad
        [holy_word] palabra sagrada
        [calm] calma
        [recharge] recargar
        [create_water] crear agua
        [create_spring] crear manantial
        [continual_light] luz continua
        [farsight] vista lejana
        [steal] robo
        [peek] fisgar
        [lore] saber
        [shocking_grasp] agarre eléctrico
        [colour_spray] rociada de color
        [energy_drain] drenar energía
        [chain_lightning] cadena de rayos
        [cause_serious] herida seria
        [cause_critical] herida crítica
        [call_lightning] invocar rayos
        [heat_metal] calentar metal
        [demonfire] fuego demoníaco
        [dispel_evil] disipar el mal
        [dispel_good] disipar el bien
        [general_purpose] proyectil común
        [high_explosive] alto explosivo
        [acid_breath] aliento de ácido
        [frost_breath] aliento de escarcha
        [lightning_breath] aliento de rayos
        [gas_breath] aliento de gas
        [faerie_fire] fuego feérico
        [slow] lentitud
        [plague] peste
        [charm_person] hechizar
        [cure_disease] curar enfermedad
        [cancellation] cancelación
        [frenzy] frenesí
        [enchant_weapon] encantar arma
        [enchant_armor] encantar armadura
        [create_food] crear comida
        [detect_invis] detectar invisibles
        [faerie_fog] niebla feérica
        [detect_magic] detectar magia
        [detect_evil] detectar el mal
        [detect_good] detectar el bien
        [detect_poison] detectar veneno
        [know_alignment] conocer alineamiento
        [backstab] puñalada
        [dirt] arena
        [hide] escondite
        [sneak] sigilo
        [restore_mana] restaurar maná
        [berserk] furia
       *[other] { $name }
    }
stat-name =
    { $stat ->
        [strength] fuerza
        [intelligence] inteligencia
        [wisdom] sabiduría
        [dexterity] destreza
        [constitution] constitución
        [maxhp] salud
        [maxmp] maná
        [sees_invisible] visión verdadera
        [armor] armadura
        [damage] daño
        [accuracy] precisión
        [evasion] evasión
        [resistance] resistencia
        [protection] protección
        [speed] velocidad
        [asleep] sueño
        [blind] ceguera
        [infravision] infravisión
        [stunned] aturdimiento
        [level] nivel
        [value] valor
        [heals] cura
        [charges] cargas
        [spell] conjuro
       *[other] { $stat }
    }
effect-starts =
    { $id ->
        [poison] #rEl veneno te corre por las venas.#k
        [sleep] Te duermes.
        [blindness] Apenas ves.
       *[other] Estás bajo el efecto de { $effect }.
    }
effect-ends =
    { $id ->
        [sleep] Despiertas.
       *[other] Se te pasa el efecto de { $effect }.
    }
effect-starts-seen =
    { $id ->
        [sleep] { $who } se duerme.
        [trip] { $who } tropieza.
       *[other] { $who } está bajo el efecto de { $effect }.
    }
effect-ends-seen =
    { $id ->
        [sleep] { $who } despierta.
       *[other] { $who } ya no está bajo el efecto de { $effect }.
    }
effect-helpless = No estás en condiciones de hacer eso.

words-command-affects = efectos
usage-affects = efectos
help-affects = Muestra los efectos que tienes, lo que suman con tu equipo y lo que aún no puedes volver a usar.
affects-title = Efectos
affects-menu = Efectos
affects-heading = Te afecta:
affects-none = No estás bajo ningún efecto.
affects-line = { $effect } ({ $time })
affects-line-modifiers = { $effect }: { $modifiers } ({ $time })
affects-seconds =
    { $count ->
        [one] 1 segundo
       *[other] { $count } segundos
    }
affects-minutes = { $count } minutos
affects-lasting = permanente
affects-totals = En total: { $modifiers }.
affects-cooling = Disponible en { $time }: { $name }.

## Daño, fallos y huidas

creature-hit-by = Con { $what } haces { $damage } de daño a { $creature }. ({ $hp }/{ $maxhp })
fight-hit-by = #rPierdes { $damage } por { $what }.#k ({ $hp }/{ $maxhp })
miss-done = No aciertas a { $foe }.
miss-suffered = { $foe } no te acierta.

words-command-wimpy = cautela
usage-wimpy = cautela [SALUD | desactivar]
help-wimpy = Te hace huir cuando tu salud baja hasta ahí. Sin número, elige la quinta parte de tu salud.
wimpy-set = Huirás con { $hp } de salud o menos.
wimpy-off = Lucharás hasta el final.
wimpy-range = Indica un número entero de 0 a { $most }.

## Criaturas astutas

creature-panics = { $creature } busca una salida.
creature-assists = #r¡{ $creature } se une a la lucha contra ti!#k
creature-steals = #r¡{ $creature } te roba { $amount } de oro!#k
creature-devours = { $creature } devora { $thing }.
creature-takes = { $creature } recoge { $thing }.
