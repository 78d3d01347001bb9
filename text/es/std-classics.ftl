### The standard rules for pets, restricted rooms, the kit and more magic, in Spanish. It is model-translated, and no native speaker has reviewed it.

## Salas de entrada restringida

restricted-staff = Ese camino está cerrado a los jugadores.
restricted-too-low = Necesitas el nivel { $level } para entrar ahí.
restricted-too-high = Nadie por encima del nivel { $level } puede entrar ahí.
restricted-class = Ahí solo entra la clase { $class }.
restricted-full = Ahora mismo no hay sitio para ti ahí dentro.

## Mascotas y guardias

pet-heading = Mascotas en venta:
pet-line = { $number }. { $price } de oro  { $pet } (nivel { $level })
pet-unknown = Aquí no hay esa mascota. Escribe { LINK("list") } para verlas.
pet-already = Ya tienes a { $pet }.
pet-too-strong = Esa no obedece a nadie por debajo del nivel { $level }.
pet-bought = { $pet } te seguirá y luchará a tu lado.
pet-follows = { $pet } sigue a { $player }.
words-command-dismiss = despedir
usage-dismiss = despedir
help-dismiss = Despide a tu mascota para siempre.
dismiss-none = No tienes mascota.
dismiss-done = { $pet } sigue su propio camino.
creature-strikes = { $creature } golpea a { $other }.

## Gestos y equipo inicial

serving-of = un poco de { $thing }
class-question = Elige tu clase.
prompt-vitals = <{ $hp }/{ $maxhp }s { $mp }m>
gesture-at-whom = Para eso hace falta alguien más.
words-command-outfit = pertrechar
usage-outfit = pertrechar
help-outfit = Repone lo que hayas perdido del equipo inicial.
outfit-done = Te equipan con { $things }.
outfit-needless = No te falta nada del equipo inicial.
outfit-too-old = Pasado el nivel { $level }, tienes que buscarte el tuyo.
outfit-too-soon = Te equiparon hace poco. Vuelve a pedirlo en unos minutos.

## Órdenes de otros MUD

words-command-read = leer
usage-read = leer COSA
help-read = Mira un cartel, o cualquier otra cosa.
words-command-gossip = cotillear
usage-gossip = cotillear TEXTO
help-gossip = Habla por el canal de charla.
words-command-shout = gritar
usage-shout = gritar TEXTO
help-shout = Habla por el canal de charla.
words-command-ooc = ooc
usage-ooc = ooc TEXTO
help-ooc = Habla por el canal de charla.
words-command-idea = idea
usage-idea = idea TEXTO
help-idea = Envía una sugerencia al equipo.
words-command-murder = asesinar
usage-murder = asesinar CRIATURA
help-murder = Empieza un combate.
words-command-commands = comandos
usage-commands = comandos
help-commands = Muestra las órdenes.
words-command-worth = fortuna
usage-worth = fortuna
help-worth = Muestra tu ficha, con tu oro y tu experiencia.
words-command-save = salvar
usage-save = salvar
help-save = Nunca hace falta: todo se guarda mientras juegas.
save-needless = Guardado. Todo se guarda mientras juegas.
words-command-count = recuento
usage-count = recuento
help-count = Muestra quién está jugando.
words-command-whois = quienes
usage-whois = quienes
help-whois = Muestra quién está jugando, con sus títulos.
words-command-visible = visible
usage-visible = visible
help-visible = Acaba con tu invisibilidad.
visible-done = Ningún conjuro te oculta.
words-command-autoloot = autosaquear
usage-autoloot = autosaquear
help-autoloot = Activa o desactiva el saqueo de lo que matas.
words-command-autosac = autosacrificar
usage-autosac = autosacrificar
help-autosac = Activa o desactiva el sacrificio de los cadáveres vacíos que dejas.
auto-on = Activas { $setting }.
auto-off = Desactivas { $setting }.
same-as = Lo mismo que { $verb }.
words-topic-prompt = indicador, color
topic-prompt = El indicador, el color y la paginación se ajustan con { LINK("display") }.
words-command-report = informar
usage-report = informar
help-report = Dice en voz alta cuánta salud y maná tienes.
report-vitals = Tengo { $hp } de { $maxhp } de salud y { $mp } de maná.
words-command-where = donde
usage-where = donde [JUGADOR]
help-where = Muestra a los jugadores de esta zona.
where-heading = Jugadores en esta zona:
where-line = { $player }: { $room }
words-command-scan = otear
usage-scan = otear
help-scan = Muestra quién hay en las salas de alrededor.
scan-line = { $direction }: { $names }
scan-nobody = No ves a nadie cerca.
words-command-compare = comparar
usage-compare = comparar COSA [con COSA]
help-compare = Compara un arma o armadura con otra, o con la que usas.
compare-unlike = No tienes nada parecido con que compararlo.
compare-done =
    { $verdict ->
        [better] { $thing } parece mejor que { $other }.
        [worse] { $thing } parece peor que { $other }.
       *[same] { $thing } parece igual que { $other }.
    }
where-nobody = No hay ningún jugador con ese nombre en esta zona. Para ver quién hay al lado: { LINK("otear") }
score-attributes = Atributos   { $attributes }
words-command-autogold = autooro
usage-autogold = autooro
help-autogold = Activa o desactiva la recogida del oro de lo que matas.
drink-from = Bebes de { $thing }.
drink-empty = { $thing } no contiene nada.
vessel-level =
    { $count ->
        [0] No contiene nada.
        [one] Le queda un trago.
       *[other] Le quedan { $count } tragos.
    }
words-command-fill = llenar
usage-fill = llenar COSA
help-fill = Llena en una fuente una botella o algo parecido.
fill-cannot = No puedes llenar { $thing }.
fill-no-fountain = Aquí no hay ninguna fuente.
fill-done = Llenas { $thing } en { $fountain }.
words-command-pour = verter
usage-pour = verter COSA
help-pour = Vacía una botella o algo parecido.
pour-cannot = No puedes verter { $thing }.
pour-done = Vacías { $thing }.
words-command-pick = forzar
usage-pick = forzar DIRECCIÓN | COSA
help-pick = Abre sin llave la cerradura de una puerta o un recipiente. El pícaro puede desde el nivel 7, y cualquiera desde el 25. Algunas nunca ceden.
pick-too-soon = Aprenderás a forzar cerraduras en el nivel { $level }.
pick-failed = No encuentras ahí ninguna cerradura que puedas forzar.
pick-done = La cerradura cede.
imported-help-differs = Esta página viene de otro juego, y aquí las reglas son distintas: consulta { LINK("ayuda costumbres") }.
words-topic-habits = costumbres
topic-habits =
    Si has jugado a Diku, Merc o ROM, esto es lo que cambia aquí.
    Personaje: no hay razas, grupos de habilidades, destrezas con armas ni clanes. Los conjuros y las habilidades llegan con el nivel. Para borrar un personaje, pídeselo al equipo.
    Combate: no se puede desarmar, rescatar, envenenar un arma ni rendirse. Una mascota no acepta órdenes, y lucha por su cuenta. Los jugadores solo luchan entre sí en duelo.
    Muerte: conservas tus cosas y tu experiencia. La décima parte de tu oro se queda con tu cadáver.
    Dinero: solo hay una moneda, el oro, y no hay alquiler ni canal de subastas.
    Charla: hay un canal general, otro para novatos y otro para tu grupo. Las noticias están en el tablón.
    Ajustes: las salidas se muestran siempre, y las salas, enteras. Tienes autosaquear, autooro, autosacrificar y { LINK("display") }.

## Más magia

spell-no-effect = { $who } no sufre ningún efecto.
spell-creates = { $thing } aparece.
spell-aura =
    { $aura ->
        [good] { $who } tiene un aura de bondad.
        [evil] { $who } tiene un aura de maldad.
        [invis] { $who } es invisible para los demás, pero no para ti.
        [magic] { $who } brilla con magia.
        [poison] { $who } huele a veneno.
       *[neutral] { $who } no se inclina al bien ni al mal.
    }
words-loaf = hogaza, pan
loaf-short = una hogaza pequeña
words-command-backstab = apuñalar
usage-backstab = apuñalar [CRIATURA]
help-backstab = El gran golpe del pícaro, ideal para abrir un combate.
words-command-dirt = arena
usage-dirt = arena [CRIATURA]
help-dirt = Echa arena a los ojos de un enemigo, para que falle más.
words-command-berserk = enfurecerse
usage-berserk = enfurecerse
help-berserk = La furia del guerrero: golpes más fuertes y menos armadura.
spell-fills = { $thing } vuelve a llenarse.
words-glimmer = luz, bola
glimmer-short = una bola de luz
words-spring = manantial
spring-short = un manantial claro
words-command-steal = robar
usage-steal = robar CRIATURA
help-steal = Arrebata a una criatura la cuarta parte de su oro, y empieza un combate.
words-command-peek = fisgar
usage-peek = fisgar CRIATURA
help-peek = Muestra al pícaro lo que lleva alguien.
words-command-lore = saber
usage-lore = saber COSA
help-lore = Recuerda qué hace una cosa.
peek-done = { $who } lleva { $things }.
peek-nothing = { $who } no lleva nada.
words-command-hide = esconderse
usage-hide = esconderse
help-hide = Oculta al pícaro de las criaturas durante medio minuto, o hasta que ataque.
words-command-sneak = escabullirse
usage-sneak = escabullirse
help-sneak = Deja al pícaro pasar inadvertido durante medio minuto, o hasta que ataque.
