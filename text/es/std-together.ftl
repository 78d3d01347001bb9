### Model-translated from the English.

## Grupos

words-command-group = compañeros, agrupar
usage-group = compañeros [JUGADOR | dejar]
help-group = Muestra cómo está tu grupo. Con un nombre invita a ese jugador, que se une si escribe lo mismo con el tuyo. Los del grupo que estén en la sala se reparten la experiencia de cada muerte, que cuenta para sus misiones.
group-heading = Tu grupo:
group-line =
    { $player }, nivel { $level }: { $hp }/{ $maxhp } de salud{ $maxmp ->
        [0] {""}
       *[other] , { $mp }/{ $maxmp } de maná
    }{ $here ->
        [true] {""}
       *[false] {" "}(en otro lugar)
    }

words-command-assist = asistir, socorrer
usage-assist = asistir [JUGADOR]
help-assist = Ataca a aquello contra lo que lucha ese jugador. Sin nombre, ayuda a alguien de tu grupo.
assist-self = Ya estás de tu parte.
assist-nobody = Nadie de tu grupo está luchando aquí.
assist-needless = { $player } no necesita tu ayuda.
assist-menu = Asistir

words-command-gtell = gdecir
usage-gtell = gdecir TEXTO
help-gtell = Habla a tu grupo, esté donde esté.
gtell-what = ¿Qué quieres decir a tu grupo?
gtell-channel = grupo

words-command-split = repartir
usage-split = repartir CANTIDAD
help-split = Reparte esa cantidad de tu oro a partes iguales entre los de tu grupo que están aquí, contándote a ti.
split-what = ¿Cuánto oro quieres repartir? Escribe un número entero, como en: repartir 30
split-nobody = Aquí no hay nadie más de tu grupo.
split-too-much = No tienes tanto oro.
split-too-little = Es demasiado poco para repartirlo entre { $count }.
split-done = Repartes { $amount } de oro y te quedas con { $kept }.

## Duelos

words-command-duel = duelo, retar
usage-duel = duelo JUGADOR
help-duel = Reta a un jugador, o acepta su reto. Pierde quien se queda con su último punto de salud, se rinde o se marcha. Nadie muere ni pierde nada.
duel-what = ¿A quién quieres retar?
duel-only-players = Para un duelo hace falta otro jugador.
duel-unwanted = { $player } te está ignorando.
duel-busy = Uno de los dos ya está luchando.
duel-unfit = Uno de los dos no está en condiciones de luchar.
duel-offered = Retas a { $player } a un duelo.
duel-challenged = { $player } te reta a un duelo. Para aceptar, escribe antes de un minuto: { LINK("duelo", "duelo", $player) } { $player }
duel-begun = ¡Empieza tu duelo con { $player }!
duel-begun-seen = { $player } y { $other } empiezan un duelo.
duel-won = #gHas ganado tu duelo con { $loser }.#k
duel-lost = Has perdido tu duelo con { $winner }.
duel-ended-seen = { $winner } ha vencido a { $loser } en un duelo.
duel-menu = Retar a un duelo

words-command-yield = rendirse
usage-yield = rendirse
help-yield = Abandona un duelo, o retira un reto.
yield-needless = No estás en ningún duelo.
yield-withdrawn = Retiras tu reto.
yield-menu = Rendirse
