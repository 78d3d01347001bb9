### Model-translated from the English.

## Común al correo, los tablones, el banco, el trueque y las subastas

words-order-list = lista, más
words-order-read = leer, ver, mirar
words-order-take = coger, recoger, abrir
words-order-remove = quitar, borrar
words-order-reply = responder
words-order-send = enviar, escribir
words-order-post = publicar, escribir
words-order-add = añadir, ofrecer, poner
words-order-accept = aceptar, confirmar
words-order-cancel = cancelar
words-order-deposit = ingresar, depositar
words-order-withdraw = retirar
words-order-sell = vender
words-order-bid = pujar
words-order-buy = comprar
words-order-buyout = remate
words-order-search = buscar
words-order-mine = mías, míos
words-order-clear = borrar, ninguno
words-order-and = y
society-usage = Escribe: { $usage }
society-fighting = No en mitad de un combate.
society-elsewhere = Eso se hace en otro lugar: { $room }.
society-closed = Eso no está abierto para ti.
society-depot = Un depósito
society-too-long = Es demasiado largo. No pases de { $count } bytes ni de { $lines } líneas.
society-blank = No has escrito nada, así que no se envía nada.
society-flood = Puedes escribir { $count } por hora. Inténtalo más tarde.
goods-what = Nombra oro o cosas, como en: espada y 30 de oro
goods-amount = Indica una cantidad entera de oro, de 1 a { $most }.
goods-short = Solo tienes { $amount } de oro.
goods-too-many = Son más de { $count } cosas, contando lo que llevan dentro.
goods-builders = Lo hecho en casa de un constructor solo se da en mano, aunque vaya dentro de otra cosa.
goods-unpack = Antes saca { $thing } de { $box }.
goods-of-area = { $thing } ({ $area })
goods-bound = No puedes desprenderte de { $thing } de ese modo.
goods-nothing = nada
goods-several = { $thing } (x{ $count })
goods-and-more = { $thing } y { $count } más
goods-holding = { $thing } (con { $goods })
goods-shut = { $thing } (sin abrir, contenido oculto)
goods-failed =
    { $reason ->
        [gold] No tienes tanto oro.
        [full] No hay sitio para todo eso, así que nada se ha movido.
       *[other] Algo ha cambiado o no se puede mover, así que nada se ha movido.
    }

## Correo

words-command-mail = correo
mail-usage = correo [JUGADOR [TEXTO | con COSAS] | leer N | coger N | responder N | borrar N]
mail-help = Muestra tus cartas, o escribe a cualquiera, esté o no en el juego. Para un paquete: correo ana con espada y 30 de oro. Si no se recoge en 14 días, se devuelve.
mail-menu = Escribir una carta
mail-none = No tienes cartas. Para escribir una: #ecorreo JUGADOR#n
mail-compose = Escribe tu carta para { $player }.
mail-sent = Tu carta para { $player } está enviada.
mail-full = { $player } no tiene sitio para otra carta tuya.
mail-arrived = Ha llegado una carta de { $player }: { LINK("correo leer", "correo leer", $number) } { $number }
mail-heading = #eCarta { $number }, de { $player }, { $date }#n
mail-parcel = Viene con un paquete: { $goods }. { LINK("correo coger", "correo coger", $number) } { $number }
mail-choices = { LINK("correo responder", "correo responder", $number) } { $number }, { LINK("correo borrar", "correo borrar", $number) } { $number }
mail-which = No hay tal carta. Indica una por su número, que verás con { LINK("correo") }.
mail-no-parcel = Esa carta no lleva paquete.
mail-take-first = Recoge antes su paquete: { LINK("correo coger", "correo coger", $number) } { $number }
mail-deleted = Has tirado la carta { $number }.
mail-returned = Nadie recogió tu paquete para { $player }, y te ha sido devuelto.
mail-waiting =
    { $count ->
        [one] Te espera una carta: { LINK("correo") }
       *[other] Te esperan { $count } cartas: { LINK("correo") }
    }
mail-line =
    { $state ->
        [parcel] { LINK($number, "mail read", $number) }. { $player } (paquete): { $opening }
        [new] { LINK($number, "mail read", $number) }. { $player } (nueva): { $opening }
       *[read] { LINK($number, "mail read", $number) }. { $player }: { $opening }
    }

## Tablones

words-command-board = tablón
board-usage = tablón [leer N | publicar [TEXTO] | quitar N | más N]
board-help = Muestra las notas del tablón, empezando por la más nueva. Puedes quitar las tuyas.
board-menu = Leer el tablón
board-none-here = Aquí no hay un tablón donde publicar.
board-empty = No hay notas que mostrar en el tablón { $board }. Para escribir una: { LINK("tablón publicar") }
board-name =
    { $board ->
        [general] general
       *[other] { $board }
    }
board-title = #eTablón { $board }#n
board-line = { LINK($number, "board read", $number) }. { $date } { $player }: { $opening }
board-more = Notas anteriores: { LINK("tablón más", "tablón más", $number) } { $number }
board-heading = #eNota { $number }, de { $player }, { $date }#n
board-which = No hay tal nota. { LINK("tablón") } las muestra con su número.
board-compose = Escribe tu nota. La primera línea es el asunto.
board-posted = Cuelgas la nota { $number }.
board-removed = Has quitado la nota { $number }.
board-not-yours = Esa nota no es tuya.
board-staff-only = En este tablón solo publica el personal.

## El banco

words-command-bank = banco, saldo
words-command-deposit = ingresar, depositar
words-command-withdraw = retirar
bank-usage = banco
bank-help = Muestra lo que te guarda el banco. Mira también ingresar y retirar.
deposit-usage = ingresar CANTIDAD | COSAS | todo oro
deposit-help = Deja oro o cosas en el banco, donde la muerte no los toca.
withdraw-usage = retirar CANTIDAD | COSAS | todo
withdraw-help = Saca oro o cosas del banco.
bank-menu = Ingresar
bank-empty = El banco no te guarda nada.
bank-holds = El banco te guarda: { $goods }.
bank-short = El banco solo te guarda { $amount } de oro.
bank-not-held = El banco no te guarda nada así.
bank-full = El banco te guarda como mucho { $count } cosas.

## Trueque

words-command-trade = trueque, comerciar
trade-usage = trueque [JUGADOR | añadir COSAS | quitar COSAS | aceptar | cancelar]
trade-help = Cambia oro y cosas con alguien que esté aquí. Nada se mueve hasta que ambos aceptan las mismas ofertas.
trade-menu = Hacer un trueque
trade-none = No estás haciendo un trueque. Para empezar: #etrueque JUGADOR#n
trade-hint = Para ofrecer algo: #etrueque añadir COSAS#n
trade-players-only = Solo puedes hacer un trueque con otro jugador.
trade-busy = Ya tienes un trueque con { $player }. Para dejarlo: { LINK("trueque cancelar") }
trade-other-busy = { $player } está haciendo un trueque con otra persona.
trade-invited = Propones un trueque a { $player }.
trade-invitation = { $player } te propone un trueque: { LINK("trueque con", "trueque con", $player) } { $player }
trade-begun = Empiezas un trueque con { $player }. Ofrece oro o cosas con #etrueque añadir#n.
trade-table =
    Ofreces: { $mine }
    { $player } ofrece: { $theirs }
    { LINK("trueque aceptar", "trade accept", $round) } o { LINK("trueque cancelar") }
trade-not-offered = No has ofrecido eso.
trade-voided = Una oferta ha cambiado, así que ambos debéis aceptar de nuevo.
trade-just-changed = Las ofertas acaban de cambiar. Léelas y acepta de nuevo.
trade-waiting = Aceptas, y esperas a { $player }.
trade-accepted = { $player } acepta. Para cerrar el trato: { LINK("trueque aceptar", "trade accept", $round) }
trade-failed =
    { $reason ->
        [full] Uno de los dos no tiene sitio para todo. Nada se ha movido.
       *[other] Una oferta no se puede entregar tal como se mostró. Nada se ha movido.
    }
trade-ended =
    { $outcome ->
        [done] El trueque está hecho.
        [apart] El trueque se anula, porque ya no estáis juntos.
       *[other] El trueque se anula.
    }

## Subastas

words-command-auction = subasta, subastas
words-command-bid = pujar
auction-usage = subasta [N | buscar PALABRAS | mías | vender COSAS por PRECIO [remate PRECIO] | comprar N | cancelar N]
auction-help = Muestra los lotes, o saca uno a subasta. Lo que ganes te llega estés o no en el juego. Mira también pujar.
bid-usage = pujar LOTE [CANTIDAD]
bid-help = Puja por un lote; sin cantidad, lo mínimo posible. Pagas al momento, y se te devuelve si te superan.
auction-none = No hay lotes que mostrar.
auction-line = { LINK($lot, "auction", $lot) }. { $thing }, de { $player }, quedan { $left }: { $bid ->
        [0] sin pujas
       *[other] puja de { $bid }
      }. { LINK("pujar", "pujar", $lot, $least) } { $lot } { $least }{ $buyout ->
        [0] {""}
       *[other] , o { LINK("subasta comprar", "subasta comprar", $lot) } { $lot } por { $buyout }
      }
auction-hours = { $count } h
auction-minutes = { $count } min
auction-more = Más lotes: { LINK("subasta más", "subasta más", $lot) } { $lot }
auction-no-lot = No hay tal lote abierto. { LINK("subasta") } los muestra con su número.
auction-terms = Nombra cosas y un precio, como en: subasta vender espada por 50 remate 200
auction-low-buyout = El remate no puede ser menor que la primera puja.
auction-no-buyout = Ese lote es para quien más puje: { LINK("pujar", "pujar", $lot) } { $lot }
auction-too-many = Puedes tener { $count } lotes a la vez.
auction-opened = Sale a subasta el lote { $lot }: { $thing }.
auction-own = Ese lote es tuyo.
auction-not-yours = Ese lote no es tuyo.
auction-has-bid = Alguien ha pujado, así que el lote debe quedarse.
auction-leading = Tu puja ya es la más alta.
auction-too-low = Debes pujar al menos { $amount }.
auction-delayed = Falta devolver una puja anterior. Inténtalo más tarde.
auction-bid-done = Pujas { $amount } por { $thing }.
auction-news =
    { $news ->
        [sold] Tu lote { $lot }, { $thing }, se ha vendido por { $amount } de oro.
        [won] Has ganado el lote { $lot }, { $thing }, por { $amount } de oro.
        [outbid] Han superado tu puja por el lote { $lot }, { $thing }. Recuperas tu oro.
        [void] El lote { $lot }, { $thing }, se ha perdido. Recuperas tu oro.
       *[unsold] Tu lote { $lot }, { $thing }, se ha cerrado sin venderse.
    }

## Clasificaciones

words-command-leaderboard = clasificación, clasificaciones
leaderboard-usage = clasificación [NOMBRE]
leaderboard-help = Muestra a los diez primeros.
leaderboard-title = #eClasificación de { $title }#n
leaderboard-line = { $place }. { $player }: { $score }
leaderboard-own = Tú tienes { $score }.
leaderboard-empty = Nadie todavía.
leaderboard-link = { LINK($title, "leaderboard", $title) }
leaderboard-list = Clasificaciones: { $links }.
leaderboard-name =
    { $name ->
        [experience] experiencia
        [kills] victorias
       *[other] { $name }
    }

## Descripciones, títulos y pronombres

words-command-description = descripción
words-command-title = título
words-command-pronouns = pronombres
description-usage = descripción [TEXTO | borrar]
description-help = Fija lo que ven los demás al mirarte. Sin texto, abre un editor.
description-menu = Describirte
description-compose = Descríbete.
title-usage = título [TEXTO | borrar]
title-help = Fija las palabras que siguen a tu nombre en quién.
title-is = Tu título es: { $title }
title-none = No tienes título. Para ponerte uno: #etítulo TEXTO#n
title-too-long = Un título tiene como mucho { $count } caracteres.
title-with-pronouns = { $title } ({ $pronouns })
pronouns-usage = pronombres él | ella | elle | ello | borrar
pronouns-help = Fija cómo se refiere a ti el juego.
pronouns-choose = Elige { LINK("pronombres él") }, { LINK("pronombres ella") }, { LINK("pronombres elle") } o { LINK("pronombres ello") }.
words-pronouns-he = él
words-pronouns-she = ella
words-pronouns-they = elle
words-pronouns-it = ello
profile-set = Hecho. Para verlo: { LINK("mírate", "look me") }
profile-cleared = Queda borrado.
profile-not-yours = Solo puedes borrar lo tuyo, así que no escribas nada tras esa palabra.
pronouns-label =
    { $set ->
        [he] él
        [she] ella
        [it] ello
       *[they] elle
    }
pronouns-forms =
    { $set ->
        [he] él, lo, su, suyo, sí mismo
        [she] ella, la, su, suyo, sí misma
        [it] ello, lo, su, suyo, sí mismo
       *[they] elle, le, su, suyo, sí misme
    }
