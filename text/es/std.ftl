### Model-translated from the English.

## Criaturas, cadáveres y monedas

creature-attacks = #r¡{ $creature } te ataca!#k
creature-attacks-seen = ¡{ $creature } ataca a { $player }!
creature-harmless = { $creature } te lanza un golpe inofensivo.
creature-hit = Tu golpe hace { $damage } de daño a { $creature }. ({ $hp }/{ $maxhp })
creature-hit-seen = { $player } golpea a { $creature }.
creature-dies = #e{ $creature } muere.#n

words-corpse = cadáver, cuerpo, restos
corpse-short = el cadáver de { $name }
corpse-short-nameless = un cadáver
corpse-long = Ya nada le importa. Escribe { LINK("saquear", "saquear") } para llevarte lo que tiene.
corpse-decays = El cadáver de { $name } se deshace.
corpse-decays-nameless = Un cadáver se deshace.

words-coins = monedas, oro, moneda, dinero
coins-short = unas monedas de oro

## Jugadores, clases y habilidades

player-long = { $player } te devuelve la mirada.
player-long-titled = { $player }, { $title }, te devuelve la mirada.
experience-gained = Ganas { $count } de experiencia.
area-no-xp = Hoy ya no se puede ganar más experiencia aquí.
area-no-gold = Hoy ya no se puede conseguir más oro aquí.
area-too-far = { $thing } no tiene poder tan lejos de donde se hizo.
level-gained = #g¡Subes al nivel { $level }!#k

words-command-class = clase, clases
usage-class = clase [NOMBRE]
help-class = Muestra las clases, o elige la tuya para siempre.
class-name =
    { $class ->
        [warrior] guerrero
        [rogue] pícaro
        [monk] monje
        [ranger] montaraz
        [mage] mago
        [cleric] clérigo
       *[other] { $class }
    }
class-about =
    { $class ->
        [warrior] pega fuerte y aguanta mucho
        [rogue] rara vez está donde cae el golpe
        [monk] sana deprisa
        [ranger] vive de la tierra
        [mage] lanza conjuros que dañan y estorban
        [cleric] lanza conjuros que curan y protegen
       *[other] { "" }
    }
words-class-warrior = guerrero, guerrera
words-class-rogue = pícaro, pícara
words-class-monk = monje, monja
words-class-ranger = montaraz
class-list = Las clases:
class-unknown = Esa clase no existe. Hay estas:
class-choose = Elige con #eclase NOMBRE#n, por ejemplo #eclase { $class }#n. La elección es para siempre.
class-chosen = Desde ahora, tu clase es { $class }.
class-current = Tu clase es { $class }.
class-already = Ya tienes una clase: { $class }.
class-menu = Elegir una clase

words-command-score = ficha, puntuación
usage-score = ficha
help-score = Muestra tu nivel, tu salud, tu experiencia y tu oro.
score-sheet =
    #e{ $player }#n, { $calling } de nivel { $level }
      Salud        { $hp }/{ $maxhp }
      Experiencia  { $xp } (siguiente nivel con { $next })
      Daño         { $damage }
      Armadura     { $armor }
      Oro          { $gold }
score-class-and-job = { $class } y { $job }
score-no-class = trotamundos
score-menu = Ficha

words-command-skills = habilidades
usage-skills = habilidades
help-skills = Muestra tus habilidades, que mejoran con el uso.
skill-name =
    { $skill ->
        [fighting] lucha
        [dodging] esquiva
        [healing] curación
        [gathering] cosecha
        [crafting] artesanía
       *[other] { $skill }
    }
skill-about =
    { $skill ->
        [fighting] más daño
        [dodging] más armadura
        [healing] sanas más deprisa
        [gathering] trabajas más deprisa
       *[other] { "" }
    }
skill-list = Tus habilidades:
skill-line = { $skill } rango { $rank }  { $about }
skill-improved = #gTu habilidad de { $skill } sube al rango { $rank }.#k
skill-menu = Habilidades

## Misiones

quest-started = #gNueva misión: { $title }.#k Escribe { LINK("diario", "diario") } para leerla.
quest-progress = #g{ $title }: { $goal } ({ $progress }/{ $count })#k
quest-full = No puedes cargar con la recompensa.
quest-budget = Aquí ya no queda oro para tu recompensa. Vuelve mañana.
quest-done = #gMisión cumplida: { $title }.#k
odin-accept = Aceptar
odin-decline = Rechazar

words-command-journal = diario, misiones, misión
usage-journal = diario
help-journal = Muestra tus misiones y cuánto has avanzado.
journal-title = Diario
journal-quest = #e{ $title }#n
journal-quest-ready = #e{ $title }#n #g(ya puedes entregarla)#k
journal-goal = - { $goal } ({ $progress }/{ $count })
journal-finished = Misiones cumplidas: { $titles }.
journal-empty = Tu diario está vacío. Habla con la gente para encontrar trabajo.

## Recolección

gathering-started = Te pones a trabajar.
gathering-seen = { $player } se pone a trabajar.
gathering-stopped = Dejas de trabajar.
gathering-already = Todavía estás en ello.
gathering-in-fight = ¡No en plena pelea!
gathering-needs-tool = Para eso necesitas { $tool }.
gathering-exhausted = De momento no queda nada.
gathering-full = No puedes cargar con nada más.

## Seguir a alguien

words-command-follow = seguir
usage-follow = seguir JUGADOR
help-follow = Te lleva adonde vaya otro jugador. Para dejarlo, escribe separarse.
follow-what = ¿A quién quieres seguir?
follow-only-players = Solo puedes seguir a otros jugadores.
follow-unwanted = { $leader } no quiere tu compañía.
follow-done = Ahora sigues a { $leader }.
follow-seen = { $player } empieza a seguirte.
follow-walks = Sigues a { $leader }.
follow-in-fight = No puedes seguir a { $leader } en plena pelea.
follow-no-way = Pierdes de vista a { $leader }.
follow-menu = Seguir

words-command-unfollow = separarse
usage-unfollow = separarse
help-unfollow = Dejas de seguir a quien sigues.
unfollow-nobody = No estás siguiendo a nadie.
unfollow-other = Solo sigues a { $leader }.
unfollow-done = Dejas de seguir a { $leader }.
unfollow-seen = { $player } deja de seguirte.
unfollow-menu = Dejar de seguir

words-command-lose = despistar
usage-lose = despistar JUGADOR
help-lose = Hace que alguien deje de seguirte.
lose-nobody = No te sigue nadie con ese nombre.

## Canales

channel-name =
    { $channel ->
        [chat] charla
        [newbie] novatos
       *[other] { $channel }
    }
channel-title = El canal { $channel }
channel-no-entry = Eso es un canal, no un lugar.
channel-line = #d[{ $channel }]#k { $player }: { $text }
channel-empty = Todavía no se ha dicho nada en el canal { $channel }.
words-channel-on = activar
words-channel-off = desactivar
channel-on = El canal { $channel } está activado.
channel-off = El canal { $channel } está desactivado.
channel-muted = Te han silenciado.
channel-too-long = Eso es demasiado largo para un canal, que admite { $count } caracteres.
channel-usage = { $verb } [TEXTO | activar | desactivar]
channel-help = { $about } Sin texto, muestra lo último que se ha dicho. Al hablar, se activa.

words-command-chat = charla
usage-chat = charla [TEXTO | activar | desactivar]
help-chat = El canal para hablar con todos los que están jugando. Sin texto, muestra lo último que se ha dicho. Al hablar, se activa.

words-command-newbie = novatos
usage-newbie = novatos [TEXTO | activar | desactivar]
help-newbie = El canal para las preguntas de quienes empiezan. Sin texto, muestra lo último que se ha dicho. Al hablar, se activa.

## Responder, ignorar y alias

words-command-reply = responder
usage-reply = responder TEXTO
help-reply = Responde a la última persona que te ha susurrado algo.
reply-nobody = Nadie te ha susurrado nada.
reply-empty = ¿Qué quieres responder a { $player }?

words-command-ignore = ignorar
usage-ignore = ignorar [JUGADOR]
help-ignore = Oculta lo que dice un jugador, sus susurros, sus gestos, sus invitaciones y sus mensajes en los canales. Sin nombre, muestra a quién ignoras.
ignore-unknown = No hay ningún jugador con ese nombre.
ignore-self = De ti no puedes librarte.
ignore-done = Ahora ignoras a { $player }.
ignore-list = Ignoras a { $players }.
ignore-nobody = No ignoras a nadie.
ignore-too-many = Puedes ignorar como mucho a { $count } jugadores.

words-command-unignore = designorar
usage-unignore = designorar JUGADOR
help-unignore = Vuelves a escuchar a un jugador.
unignore-done = Vuelves a escuchar a { $player }.

words-command-alias = alias
usage-alias = alias [PALABRA [ORDEN]]
help-alias = Hace que una palabra valga por una orden: alias cc coger todo de cofre. Lo que escribas tras la palabra se añade a la orden.
alias-line = { $word } = { $command }
alias-none = No tienes ningún alias.
alias-unknown = No tienes ese alias.
alias-reserved = Te arrepentirías.
alias-too-long = Un alias puede ocupar como mucho { $count } bytes.
alias-too-many = Puedes tener como mucho { $count } alias.

words-command-unalias = desalias
usage-unalias = desalias PALABRA
help-unalias = Borra un alias.
unalias-done = Has borrado el alias { $word }.

## Avisos

report-empty = Di qué está mal: { $usage }
report-too-long = Un aviso puede ocupar como mucho { $count } bytes.
report-too-many = Tienes { $count } avisos pendientes. Da tiempo a los magos para ponerse al día.
report-full = Los magos tienen demasiados avisos para aceptar otro. Inténtalo más tarde.
report-done = Gracias. Tu aviso ha llegado a los magos.

words-command-bug = fallo
usage-bug = fallo TEXTO
help-bug = Avisa a los magos de que algo no funciona, y les dice dónde estás.

words-command-typo = errata
usage-typo = errata TEXTO
help-typo = Avisa a los magos de un error en el texto, y les dice dónde estás.

## Gestos

words-command-socials = gestos
usage-socials = gestos
help-socials = Muestra los gestos. Cualquiera puede dirigirse a alguien: saludar a ana.
social-list = Gestos: { $verbs }.
words-link-before = ante
social-muted = Te han silenciado.
social-usage = { $verb } [ALGUIEN]
social-help = Un gesto. Escribe gestos para verlos todos.
social-other =
    { $view ->
        [done] Tú { $verb }.
        [seen] { $player } { $verb }.
        [done-to] Tú { $verb } { $target }.
        [seen-to] { $player } { $verb } { $target }.
       *[received] { $player } { $verb } ti.
    }

words-command-applaud = aplaudir
usage-applaud = aplaudir [ALGUIEN]
help-applaud = { social-help }
social-applaud =
    { $view ->
        [done] Aplaudes.
        [seen] { $player } aplaude.
        [done-to] Aplaudes a { $target }.
        [seen-to] { $player } aplaude a { $target }.
       *[received] { $player } te aplaude.
    }

words-command-bow = inclinarse, reverencia
usage-bow = inclinarse [ALGUIEN]
help-bow = { social-help }
social-bow =
    { $view ->
        [done] Haces una reverencia.
        [seen] { $player } hace una reverencia.
        [done-to] Haces una reverencia ante { $target }.
        [seen-to] { $player } hace una reverencia ante { $target }.
       *[received] { $player } te hace una reverencia.
    }

words-command-cheer = vitorear, animar
usage-cheer = vitorear [ALGUIEN]
help-cheer = { social-help }
social-cheer =
    { $view ->
        [done] Das vivas.
        [seen] { $player } da vivas.
        [done-to] Das vivas a { $target }.
        [seen-to] { $player } da vivas a { $target }.
       *[received] { $player } te vitorea.
    }

words-command-comfort = consolar
usage-comfort = consolar [ALGUIEN]
help-comfort = { social-help }
social-comfort =
    { $view ->
        [done] Ofreces consuelo.
        [seen] { $player } ofrece consuelo.
        [done-to] Ofreces consuelo a { $target }.
        [seen-to] { $player } ofrece consuelo a { $target }.
       *[received] { $player } te ofrece consuelo.
    }

words-command-dance = bailar
usage-dance = bailar [ALGUIEN]
help-dance = { social-help }
social-dance =
    { $view ->
        [done] Bailas.
        [seen] { $player } baila.
        [done-to] Bailas con { $target }.
        [seen-to] { $player } baila con { $target }.
       *[received] { $player } baila contigo.
    }

words-command-frown = fruncir
usage-frown = fruncir [ALGUIEN]
help-frown = { social-help }
social-frown =
    { $view ->
        [done] Frunces el ceño.
        [seen] { $player } frunce el ceño.
        [done-to] Frunces el ceño ante { $target }.
        [seen-to] { $player } frunce el ceño ante { $target }.
       *[received] { $player } te mira con el ceño fruncido.
    }

words-command-grin = sonrisa
usage-grin = sonrisa [ALGUIEN]
help-grin = { social-help }
social-grin =
    { $view ->
        [done] Sonríes de oreja a oreja.
        [seen] { $player } sonríe de oreja a oreja.
        [done-to] Sonríes de oreja a oreja a { $target }.
        [seen-to] { $player } sonríe de oreja a oreja a { $target }.
       *[received] { $player } te sonríe de oreja a oreja.
    }

words-command-laugh = reír, reírse
usage-laugh = reír [ALGUIEN]
help-laugh = { social-help }
social-laugh =
    { $view ->
        [done] Te ríes.
        [seen] { $player } se ríe.
        [done-to] Te ríes con { $target }.
        [seen-to] { $player } se ríe con { $target }.
       *[received] { $player } se ríe contigo.
    }

words-command-nod = asentir
usage-nod = asentir [ALGUIEN]
help-nod = { social-help }
social-nod =
    { $view ->
        [done] Asientes.
        [seen] { $player } asiente.
        [done-to] Asientes mirando a { $target }.
        [seen-to] { $player } asiente mirando a { $target }.
       *[received] { $player } te mira y asiente.
    }

words-command-salute = cuadrarse
usage-salute = cuadrarse [ALGUIEN]
help-salute = { social-help }
social-salute =
    { $view ->
        [done] Te cuadras.
        [seen] { $player } se cuadra.
        [done-to] Te cuadras ante { $target }.
        [seen-to] { $player } se cuadra ante { $target }.
       *[received] { $player } se cuadra ante ti.
    }

words-command-shrug = encogerse
usage-shrug = encogerse [ALGUIEN]
help-shrug = { social-help }
social-shrug =
    { $view ->
        [done] Te encoges de hombros.
        [seen] { $player } se encoge de hombros.
        [done-to] Te encoges de hombros ante { $target }.
        [seen-to] { $player } se encoge de hombros ante { $target }.
       *[received] { $player } te mira y se encoge de hombros.
    }

words-command-sigh = suspirar
usage-sigh = suspirar [ALGUIEN]
help-sigh = { social-help }
social-sigh =
    { $view ->
        [done] Suspiras.
        [seen] { $player } suspira.
        [done-to] Suspiras mirando a { $target }.
        [seen-to] { $player } suspira mirando a { $target }.
       *[received] { $player } te mira y suspira.
    }

words-command-smile = sonreír
usage-smile = sonreír [ALGUIEN]
help-smile = { social-help }
social-smile =
    { $view ->
        [done] Sonríes.
        [seen] { $player } sonríe.
        [done-to] Sonríes a { $target }.
        [seen-to] { $player } sonríe a { $target }.
       *[received] { $player } te sonríe.
    }

words-command-thank = agradecer
usage-thank = agradecer [ALGUIEN]
help-thank = { social-help }
social-thank =
    { $view ->
        [done] Das las gracias.
        [seen] { $player } da las gracias.
        [done-to] Das las gracias a { $target }.
        [seen-to] { $player } da las gracias a { $target }.
       *[received] { $player } te da las gracias.
    }

words-command-wave = saludar
usage-wave = saludar [ALGUIEN]
help-wave = { social-help }
social-wave =
    { $view ->
        [done] Saludas con la mano.
        [seen] { $player } saluda con la mano.
        [done-to] Saludas con la mano a { $target }.
        [seen-to] { $player } saluda con la mano a { $target }.
       *[received] { $player } te saluda con la mano.
    }

words-command-wink = guiñar
usage-wink = guiñar [ALGUIEN]
help-wink = { social-help }
social-wink =
    { $view ->
        [done] Guiñas un ojo.
        [seen] { $player } guiña un ojo.
        [done-to] Guiñas un ojo a { $target }.
        [seen-to] { $player } guiña un ojo a { $target }.
       *[received] { $player } te guiña un ojo.
    }

## Páginas de ayuda

words-topic-combat = combate, lucha, muerte
topic-combat =
    Mide a una criatura con #eevaluar#n y empieza la pelea con #ematar#n. Los golpes se suceden solos, así que puedes #ecomer#n, #ebeber#n o { LINK("huir", "huir") }. Si te marchas sin más, recibes un último golpe.
    Todos los que han luchado contra una criatura se reparten su experiencia. Después puedes { LINK("saquear", "saquear") } el cadáver y { LINK("descansar", "descansar") }.
    Si mueres, despiertas donde empieza el juego, con todas tus cosas. Una décima parte de tu oro se queda cinco minutos con tu cadáver.

words-topic-levels = niveles, experiencia
topic-levels =
    Las peleas, las misiones y el trabajo dan experiencia, y con la suficiente subes de nivel: más salud y golpes más fuertes. Tu { LINK("ficha", "ficha") } muestra cuánto te falta.
    Tu { LINK("clase", "clase") } te da ventaja en una de tus { LINK("habilidades", "habilidades") }, y todas mejoran con el uso.

words-topic-shops = tiendas, compras
topic-shops = Donde alguien atiende una tienda, { LINK("lista", "lista") } muestra lo que vende y #ecomprar#n acepta un nombre o un número de la lista. Puedes #etasar#n una cosa antes de #evender#n.

words-topic-channels = canales
topic-channels = Los canales { LINK("charla", "charla") } y { LINK("novatos", "novatos") } llegan a todos los que están jugando: #enovatos ¿Cómo me curo?#n El nombre solo muestra lo último que se ha dicho, y { LINK("charla desactivar", "charla desactivar") } silencia el canal. Con #eignorar#n silencias a una sola persona.

words-topic-building = construcción, constructores
topic-building =
    Los constructores añaden salas, cosas y personajes al juego desde dentro. Un mago puede darte ese permiso; en un servidor propio, escribe la línea #eclaim#n que mostró al arrancar.
    Después, { LINK("home", "home") } te lleva a una zona tuya. Allí, #edescribe Un texto.#n describe la sala, #edig north Un jardín#n crea otra y { LINK("edit here", "edit here") } abre su código Lua. { LINK("errors", "errors") } dice qué ha fallado, y { LINK("help sdk", "help sdk") } enumera lo que pueden usar los scripts. El archivo docs/tutorial.md del servidor lo explica paso a paso, en inglés.
